import type { Span } from '../core/span.js';

/** A text with a blank in place of each of its comments and docstrings. */
export function withoutProse(source: string, prose: readonly Span[]): string {
  const starts = [0, ...prose.map(({ end }) => end)];
  return starts.map((start, index) => source.slice(start, prose[index]?.start)).join(' ');
}
