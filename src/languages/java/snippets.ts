import { C_LAYOUT } from '../c-family/style.js';
import type { Snippets } from '../language.js';
import { code, refuse, WORD } from '../rewrite.js';
import { redefinedTypes } from './classes.js';

export const snippets: Snippets = {
  ...C_LAYOUT,
  // The compiler exempts `if (false)` from its rule against unreachable code.
  deadCode: (unit) => [code`if (false) {`, code`${unit}int ${WORD} = 0;`, code`}`],
  print: (fn) =>
    code`${redefinedTypes(fn.node.source).has('System') ? 'java.lang.' : ''}System.out.println("${WORD}");`,
  // Comparing string literals is a constant expression, so the compiler reasons about it as about the literal.
  boolean(literal) {
    if (literal.closest(({ type }) => type === 'annotation')) return refuse('it is part of an annotation');
    return code`("${WORD}" ${literal.type === 'true' ? '==' : '!='} "${WORD}")`;
  },
};
