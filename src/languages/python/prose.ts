import type { Span } from '../../core/span.js';

const quoted = (quote: string) =>
  String.raw`${quote}{3}[^${quote}\\]*(?:(?:\\[^]|${quote}(?!${quote}{2}))[^${quote}\\]*)*${quote}{3}` +
  String.raw`|${quote}[^${quote}\\\n]*(?:\\\r?[^][^${quote}\\\n]*)*${quote}`;

export const TOKEN = new RegExp(
  String.raw`#[^\r\n]*|${quoted('"')}|${quoted("'")}|\\(?:\r\n?|\n)|[()[\]{}\r\n;:]`,
  'g',
);
const STRING_PREFIX = /^[ \t]*([rRuUbB]{0,2})$/;
const DEFINITION = /\s*(?:async\s+def|def|class)\s/y;
const STATEMENT_END = /[ \t]*(?:[#;\r\n]|$)/y;

/** Comments, and strings that stand alone as statements. */
export function prose(source: string): Span[] {
  const spans: Span[] = [];
  let depth = 0;
  let statement = 0;
  TOKEN.lastIndex = 0;
  for (let match; (match = TOKEN.exec(source));) {
    const start = match.index;
    const end = TOKEN.lastIndex;
    const first = source[start]!;
    if (first === '#') spans.push({ start, end });
    else if ('([{'.includes(first)) depth++;
    else if (')]}'.includes(first)) depth = Math.max(0, depth - 1);
    else if (depth > 0 || first === '\\') continue;
    else if ('\r\n;'.includes(first)) statement = end;
    else if (first === ':') statement = matchesAt(DEFINITION, source, statement) ? end : statement;
    else if (matchesAt(STATEMENT_END, source, end)) {
      const prefix = STRING_PREFIX.exec(source.slice(statement, start))?.[1];
      if (prefix !== undefined) spans.push({ start: start - prefix.length, end });
    }
  }
  return spans;
}

function matchesAt(sticky: RegExp, source: string, at: number): boolean {
  sticky.lastIndex = at;
  return sticky.test(source);
}
