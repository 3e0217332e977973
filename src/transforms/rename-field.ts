import { WORD } from '../languages/rewrite.js';
import type { Transform } from './transform.js';

/** `this.size` becomes `this.word`, across the whole file. */
export const renameField: Transform = {
  kind: 'rename-field',
  propose: (fn) =>
    fn.language.names.fields(fn).map((field) => ({
      at: field.use.start,
      name: field.name,
      objection: field.objection,
      plan: {
        word: 'field',
        claims: [field.name],
        occurrences: () => field.occurrences(),
        rewrites: () => field.occurrences().map((span) => ({ span, parts: [WORD] })),
      },
    })),
};
