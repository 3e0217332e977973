import type { Language } from '../language.js';
import { swapBranches } from './branches.js';
import { heading, settings } from './heading.js';
import { exchangeLoop } from './loops.js';
import { mask, remask } from './masks.js';
import { names } from './names.js';
import { prose } from './prose.js';
import { snippets } from './snippets.js';
import { LOOP_TYPES, statements } from './statements.js';

export const python: Language = {
  id: 'python',
  dialects: [{ grammar: 'python', extensions: ['.py', '.pyw'], editorIds: ['python'] }],
  prose,
  mask,
  remask,
  functionTypes: ['function_definition'],
  heading,
  settings,
  bodies: {
    opener: /^\s*(def |async def |\)).*:\s*(#.*)?$/s,
    closer: /^/,
    contexts: [['def f():\n', '\n']],
    blank: ['(', ')'],
  },
  names,
  statements,
  snippets,
  control: { loopTypes: LOOP_TYPES, exchangeLoop, branchTypes: ['if_statement'], swapBranches },
};
