import type { Edit, Variant } from '../core/results.js';
import type { Span } from '../core/span.js';
import type { FunctionInfo, ParsedFile } from '../languages/index.js';
import { compose, type Composition } from './compose.js';
import type { Pick } from './site.js';

/** The edited function's text alone. `holes[i]` are the spans in it where the word of pick i stands. */
export function renderFunction(
  parsed: ParsedFile,
  fn: FunctionInfo,
  picks: readonly Pick[],
): { source: string; holes: Span[][] } {
  const { source, holes } = compose(parsed, fn.span, picks);
  return { source, holes };
}

/** The whole file with the picks' edits made, and not yet checked. */
export function applyPicks(parsed: ParsedFile, picks: readonly Pick[]): Variant {
  return { source: composeFile(parsed, picks).source, edits: editsOf(picks) };
}

export function composeFile(parsed: ParsedFile, picks: readonly Pick[]): Composition {
  return compose(parsed, { start: 0, end: parsed.text.length }, picks);
}

export function editsOf(picks: readonly Pick[]): Edit[] {
  const edits = picks.map(({ site: { kind, line, name, proven }, choice }) => ({
    kind,
    line,
    ...(name !== undefined && { from: name }),
    ...(typeof choice === 'string' && { to: choice }),
    proven,
  }));
  return edits.sort((a, b) => a.line - b.line);
}
