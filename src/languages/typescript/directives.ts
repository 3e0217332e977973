// A comment such as `@ts-expect-error` covers the next line of code, wherever on its own line it stands.
import { countWhile } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import type { Span } from '../../core/span.js';
import { startsLine } from '../lines.js';
import type { Node, NodeSource } from '../node.js';

const DIRECTIVE = /\/[/*]+[ \t]*@ts-(ignore|expect-error).*(\s*\/\/.*)*\s*/g;

/** From each directive that follows code on its line, to the code that it covers. */
const trailingDirectives = memo(({ text }: NodeSource): Span[] =>
  Array.from(text.matchAll(DIRECTIVE), ({ 0: found, index }) => ({
    start: index,
    end: index + found.length,
  })).filter(({ start }) => !startsLine(text, start)),
);

/** Whether a directive at the end of the line above covers the statement. Such a one cannot move along with it. */
export function isCoveredFromAbove({ source, start }: Node): boolean {
  const directives = trailingDirectives(source);
  return directives[countWhile(directives, ({ end }) => end < start)]?.end === start;
}

export function endsInDirective({ source, codeEnd }: Node): boolean {
  const directives = trailingDirectives(source);
  const next = directives[countWhile(directives, ({ start }) => start < codeEnd)];
  return next !== undefined && /^[ \t]*$/.test(source.text.slice(codeEnd, next.start));
}
