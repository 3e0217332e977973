import { EXCHANGED_LOOPS } from '../c-family/loops.js';
import { bracedBodies, IN_CLASS } from '../c-family/style.js';
import type { Language } from '../language.js';
import { swapBranches } from './branches.js';
import { exchangeLoop } from './loops.js';
import { mask } from './mask.js';
import { names } from './names.js';
import { prose } from './prose.js';
import { snippets } from './snippets.js';
import { statements } from './statements.js';

export const java: Language = {
  id: 'java',
  dialects: [{ grammar: 'java', extensions: ['.java'], editorIds: ['java'] }],
  prose,
  mask,
  functionTypes: [
    'method_declaration',
    'constructor_declaration',
    'compact_constructor_declaration',
    'lambda_expression',
  ],
  heading(node) {
    const name = node.childForFieldName('name');
    if (!name || !node.childForFieldName('body')) return undefined;
    return { name, start: node.startIndex, isConstructor: node.type !== 'method_declaration' };
  },
  settings: () => [IN_CLASS],
  bodies: bracedBodies('class A { A() {'),
  names,
  statements,
  snippets,
  control: {
    loopTypes: EXCHANGED_LOOPS,
    exchangeLoop,
    branchTypes: ['if_statement'],
    swapBranches,
  },
};
