// Translates between a function's sites and a learned generator.
import { range, rankedBy } from '../core/lists.js';
import { memo } from '../core/memo.js';
import type { Span } from '../core/span.js';
import type { Anchor } from '../models/generator/inputs.js';
import type { Proposer } from '../models/model.js';
import type { Move } from '../search/index.js';
import type { Site } from '../transforms/index.js';
import type { EditSpace } from './edit-space.js';

/** No search reads further, and ranking every pair of a site and a word would cost more than the generator does. */
const MOST_PROPOSALS = 2048;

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
export function proposalsFor(space: EditSpace, generator: Proposer, answer: string): () => Promise<Move[]> {
  let moves: Promise<Move[]> | undefined;
  return () => (moves ??= proposedMoves(space, generator, answer));
}

/** The legal moves that the generator knows, likeliest first. It writes a fixed choice as its number. */
async function proposedMoves(space: EditSpace, generator: Proposer, answer: string): Promise<Move[]> {
  const logs = await generator.propose(space.original.source, anchorsOf(space), answer);
  const { choices } = generator;
  const places = placesOf(space.wordList.words);
  const choicesOf = (takesWord: boolean) =>
    choices.map((text) => (takesWord ? places.get(text) : Number(text)) ?? NaN);
  const [words, numbers] = [choicesOf(true), choicesOf(false)];
  const moveAt = (at: number): Move => {
    const site = Math.floor(at / choices.length);
    return { site, choice: (space.sites[site]!.takesWord ? words : numbers)[at % choices.length]! };
  };
  const offered = logs.map((log, at) => (Number.isNaN(moveAt(at).choice) ? -Infinity : log));
  const floor = offered.toSorted().at(-MOST_PROPOSALS) ?? -Infinity;
  const likely = range(offered.length).filter((at) => offered[at]! > floor);
  return rankedBy(likely, (at) => offered[at]!)
    .map(moveAt)
    .filter(({ site, choice }) => {
      const legal = space.sites[site]!;
      return legal.takesWord ? legal.accepts(space.wordList.words[choice]!) : choice < legal.choices;
    });
}
