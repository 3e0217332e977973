import type { Language } from '../language.js';
import { swapBranches } from './branches.js';
import { exchangeLoop } from './loops.js';
import { names } from './names.js';
import { prose } from './prose.js';
import { snippets } from './snippets.js';
import { LOOP_TYPES, statements } from './statements.js';

export const python: Language = {
  id: 'python',
  dialects: [{ grammar: 'python', extensions: ['.py', '.pyw'], editorIds: ['python'] }],
  prose,
  functionTypes: ['function_definition'],
  heading(node) {
    const name = node.childForFieldName('name');
    if (!name) return undefined;
    const lacksBody = !node.hasError && node.childForFieldName('body')?.childCount === 0;
    return { name, start: node.startIndex, isConstructor: name.text === '__init__', lacksBody };
  },
  names,
  statements,
  snippets,
  control: { loopTypes: LOOP_TYPES, exchangeLoop, branchTypes: ['if_statement'], swapBranches },
};
