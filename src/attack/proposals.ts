// Translates between a function's sites and a learned generator.
import { memo } from '../core/memo.js';
import type { Span } from '../core/span.js';
import type { Generator } from '../models/generator/generator.js';
import type { Anchor } from '../models/generator/inputs.js';
import type { Move } from '../search/index.js';
import type { Site } from '../transforms/index.js';
import type { EditSpace } from './edit-space.js';

/** A search never asks for more. */
const MOST_PROPOSALS = 1024;

const placesOf = memo((words: readonly string[]) => new Map(words.map((word, place) => [word, place])));

export function anchorsOf({ parsed, fn, sites }: Pick<EditSpace, 'parsed' | 'fn' | 'sites'>): Anchor[] {
  const lines = [...parsed.text.slice(fn.span.start, fn.span.end).matchAll(/[^\r\n]*(?:\r\n?|\n)?/g)].map(
    ({ 0: text, index }): Span => ({ start: index, end: index + text.length }),
  );
  const firstLine = parsed.syntax.lines.lineAt(fn.span.start);
  const spansOf = (site: Site) =>
    site.takesWord && site.occurrences.length
      ? site.occurrences
      : lines.slice(site.line - firstLine, site.line - firstLine + 1);
  return sites.map((site) => ({ kind: site.kind, spans: spansOf(site) }));
}

/** Asks the generator at most once, for moves away from `answer`. */
export function proposalsFor(space: EditSpace, generator: Generator, answer: string): () => Promise<Move[]> {
  let moves: Promise<Move[]> | undefined;
  return () => (moves ??= proposedMoves(space, generator, answer));
}

/** The legal moves that the generator knows, likeliest first. It writes a fixed choice as its number. */
async function proposedMoves(space: EditSpace, generator: Generator, answer: string): Promise<Move[]> {
  const logs = await generator.propose(space.original.source, anchorsOf(space), answer);
  const { choices } = generator.stored;
  const places = placesOf(space.wordList.words);
  const moves: Move[] = [];
  for (const at of Uint32Array.from(logs.keys()).sort((a, b) => logs[b]! - logs[a]!)) {
    const site = Math.floor(at / choices.length);
    const [offered, text] = [space.sites[site]!, choices[at % choices.length]!];
    const choice = offered.takesWord ? places.get(text) : Number(text);
    if (choice === undefined || !(offered.takesWord ? offered.accepts(text) : choice < offered.choices))
      continue;
    if (moves.push({ site, choice }) === MOST_PROPOSALS) break;
  }
  return moves;
}
