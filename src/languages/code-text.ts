import type { Span } from '../core/span.js';

/** A text with a blank in place of each of its comments and docstrings. */
export function withoutProse(source: string, prose: readonly Span[]): string {
  const starts = [0, ...prose.map(({ end }) => end)];
  return starts.map((start, index) => source.slice(start, prose[index]?.start)).join(' ');
}

/** A text with spaces in place of its comments and docstrings, so that offsets stay true. */
export function blankProse(source: string, prose: readonly Span[]): string {
  let code = '';
  for (const { start, end } of prose) code += source.slice(code.length, start) + ' '.repeat(end - start);
  return code + source.slice(code.length);
}
