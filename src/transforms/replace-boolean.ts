import { isObjection } from '../languages/rewrite.js';
import type { Transform } from './transform.js';

/** `true` becomes `("word" == "word")`. */
export const replaceBoolean: Transform = {
  kind: 'replace-boolean',
  propose(fn) {
    const { snippets } = fn.language;
    return fn.nodesOf(snippets.booleanTypes).map((literal) => {
      const parts = snippets.boolean(literal, fn);
      if (isObjection(parts)) return { at: literal.start, objection: parts };
      return { at: literal.start, plan: { word: 'text', rewrites: () => [{ span: literal, parts }] } };
    });
  },
};
