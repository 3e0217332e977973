import { C_LAYOUT } from '../c-family/style.js';
import type { Snippets } from '../language.js';
import type { Node } from '../node.js';
import { code, refuse, WORD, type Code } from '../rewrite.js';
import { variableNames } from '../scopes.js';

export const snippets: Snippets = {
  ...C_LAYOUT,
  deadCode: (unit) => [code`if (false) {`, code`${unit}const ${WORD} = 0;`, code`}`],
  print: ({ resolution }) =>
    variableNames(resolution).has('console')
      ? refuse('`console` is a variable here')
      : code`console.log("${WORD}");`,
  boolean(literal) {
    const statement = literal.closest(({ type }) => type === 'expression_statement');
    if (statement?.start === literal.start)
      return refuse('a parenthesis at the start of a statement could join it to the line above');
    return comparison(literal);
  },
};

export function comparison(literal: Node): Code {
  return code`("${WORD}" ${literal.type === 'true' ? '===' : '!=='} "${WORD}")`;
}
