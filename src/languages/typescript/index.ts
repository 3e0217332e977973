import { javascript } from '../javascript/index.js';
import type { Language } from '../language.js';
import { refuse } from '../rewrite.js';
import { isCoveredFromAbove } from './directives.js';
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
    exchangeLoop(loop, fn) {
      const hasDirective = fn.file.text.slice(loop.lead, loop.start).includes('@ts-');
      return hasDirective || isCoveredFromAbove(loop)
        ? refuse('a comment directs the compiler about its first line')
        : javascript.control.exchangeLoop(loop, fn);
    },
  },
};
