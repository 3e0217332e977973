import type { Span } from '../../core/span.js';
import { C_COMMENT, C_STRING } from '../c-family/lexical.js';

// A slash starts a regular expression only where an operand is due.
const OPERAND_DUE = String.raw`(?<=(?:[(,=:[!&|?{;]|=>|\b(?:return|typeof|case|yield|await))\s{0,80}/)`;
const REGEX = String.raw`/${OPERAND_DUE}(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+/`;
const LINK_IN_JSX_TEXT = 'https?://';
const TOKEN = new RegExp(`(${C_COMMENT})|${C_STRING}|${REGEX}|${LINK_IN_JSX_TEXT}|[{}\`]`, 'g');
const TEMPLATE_TEXT = /[^`\\$]*(?:(?:\\[^]|\$(?!\{))[^`\\$]*)*(?:`|(\$\{))?/y;

export function prose(source: string): Span[] {
  const spans: Span[] = [];
  /** For each open brace, whether it belongs to a template. */
  const braces: boolean[] = [];
  TOKEN.lastIndex = 0;
  for (let match; (match = TOKEN.exec(source));) {
    const [token, comment] = match;
    if (comment) spans.push({ start: match.index, end: TOKEN.lastIndex });
    else if (token === '{') braces.push(false);
    else if (token === '`' || (token === '}' && braces.pop())) {
      TEMPLATE_TEXT.lastIndex = TOKEN.lastIndex;
      if (TEMPLATE_TEXT.exec(source)![1]) braces.push(true);
      TOKEN.lastIndex = TEMPLATE_TEXT.lastIndex;
    }
  }
  return spans;
}
