import { refuse } from '../languages/rewrite.js';
import { insertBefore, ownsLine, placesForStatement } from './insertion.js';
import type { Transform } from './transform.js';

/** Adds `if (false) { word = 0 }` before a statement. */
export const insertDeadCode: Transform = {
  kind: 'insert-dead-code',
  propose(fn) {
    if (fn.reflection) return [{ at: fn.node.start, objection: refuse(fn.reflection) }];
    return placesForStatement(fn).map((statement) => {
      const lines = () => fn.language.snippets.deadCode(ownsLine(statement, fn) ? fn.indentUnit : '');
      return {
        at: statement.start,
        plan: { word: 'variable', rewrites: () => [insertBefore(statement, lines(), fn)] },
      };
    });
  },
};
