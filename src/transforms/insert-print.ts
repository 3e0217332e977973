import { isObjection } from '../languages/rewrite.js';
import { insertBefore, placesForStatement } from './insertion.js';
import type { Transform } from './transform.js';

/** Adds `print("word")` before a statement. */
export const insertPrint: Transform = {
  kind: 'insert-print',
  doubt: 'a print changes the output',
  propose(fn) {
    const print = fn.language.snippets.print(fn);
    if (isObjection(print)) return [{ at: fn.node.start, objection: print }];
    return placesForStatement(fn).map((statement) => ({
      at: statement.start,
      plan: { word: 'text', rewrites: () => [insertBefore(statement, [print], fn)] },
    }));
  },
};
