import type { Snippets } from '../language.js';
import { code, refuse, WORD } from '../rewrite.js';
import { isBuiltin } from './file-facts.js';

const NO_EXPRESSION_IN: Record<string, string | undefined> = {
  case_pattern: 'it is a pattern, not an expression',
  interpolation: 'it is inside an f-string',
  type: 'it is part of an annotation',
};

export const snippets: Snippets = {
  lineComment: '#',
  separator: '; ',
  isFreeForm: false,
  deadCode: (unit) => [code`if False:`, code`${unit}${WORD} = 0`],
  print: (fn) =>
    isBuiltin('print', fn) ? code`print("${WORD}")` : refuse('`print` may not be the builtin here'),
  booleanTypes: ['true', 'false'],
  boolean(literal) {
    const context = literal.closest(({ type }) => type in NO_EXPRESSION_IN);
    if (context) return refuse(NO_EXPRESSION_IN[context.type]!);
    return code`("${WORD}" ${literal.type === 'true' ? '==' : '!='} "${WORD}")`;
  },
};
