import { javascript } from '../javascript/index.js';
import type { Language } from '../language.js';
import { directiveObjection } from './directives.js';
import { mask } from './mask.js';
import { names } from './names.js';
import { snippets } from './snippets.js';
import { statements } from './statements.js';

/** JavaScript's rules, and those that keep the compiler content. */
export const typescript: Language = {
  ...javascript,
  id: 'typescript',
  dialects: [
    { grammar: 'typescript', extensions: ['.ts', '.mts', '.cts'], editorIds: ['typescript'] },
    { grammar: 'tsx', extensions: ['.tsx'], editorIds: ['typescriptreact'] },
  ],
  mask,
  names,
  statements,
  snippets,
  control: {
    ...javascript.control,
    exchangeLoop: (loop, fn) => directiveObjection(loop, fn) ?? javascript.control.exchangeLoop(loop, fn),
    swapBranches(branch, fn) {
      const answer = javascript.control.swapBranches(branch, fn);
      return answer && (directiveObjection(branch, fn) ?? answer);
    },
  },
};
