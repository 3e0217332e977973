import { code, WORD } from '../languages/rewrite.js';
import { insertBefore, placesForLine } from './insertion.js';
import type { Transform } from './transform.js';

/** Adds `// word` above a statement. */
export const insertComment: Transform = {
  kind: 'insert-comment',
  propose: (fn) =>
    placesForLine(fn).map((statement) => ({
      at: statement.start,
      plan: {
        word: 'text',
        rewrites: () => [insertBefore(statement, [code`${fn.language.snippets.lineComment} ${WORD}`], fn)],
      },
    })),
};
