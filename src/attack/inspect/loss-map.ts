import { setImmediate } from 'node:timers/promises';
import type { LossMap, Placed } from '../../core/inspection.js';
import { range, rankedBy } from '../../core/lists.js';
import { renderFunction } from '../../transforms/index.js';
import { looksMet, outcomeOf } from '../goal.js';
import type { Inspection } from './inspection.js';

/** Together within `PAID_QUERIES`. */
const MOST_SITES = 8;
const MOST_WORDS = 12;

/** Scores single edits, and yields the map as each row is added. The sites and words of `found` come first. */
export async function* lossMap(inspection: Inspection, found: readonly Placed[]): AsyncGenerator<LossMap> {
  const { space, model, goal, options } = inspection;
  const foundWords = found.flatMap(({ choice }) => (typeof choice === 'string' ? [choice] : []));
  const words = [...new Set([...foundWords, ...spreadOver(space.wordList.words)])].slice(0, MOST_WORDS);
  const isFound = (site: number) => found.some((edit) => edit.site === site);
  const sites = rankedBy(
    range(space.sites.length).filter((site) => space.sites[site]!.takesWord),
    (site) => (isFound(site) ? Number.MAX_SAFE_INTEGER : space.searchSites[site]!.places),
  ).slice(0, MOST_SITES);

  let rows: LossMap['rows'] = [];
  yield { sites, words, rows };
  for (const site of sites.map((index) => space.sites[index]!)) {
    const legal = words.filter((word) => site.takesWord && site.accepts(word));
    const programs = legal.map((choice) =>
      space.variant(renderFunction(space.parsed, space.fn, [{ site, choice }]).source),
    );
    await setImmediate();
    if (options.signal?.aborted) return;
    const scores = await model.score(programs, goal.answer, options.signal);
    const cells: LossMap['rows'][number] = [];
    for (const [i, score] of scores.entries()) {
      await setImmediate();
      if (options.signal?.aborted) return;
      const flipped = looksMet(outcomeOf(goal, score)) && (await inspection.isFlip(programs[i]!));
      cells.push({ loss: score.loss, flipped });
    }
    rows = [...rows, words.map((word) => cells[legal.indexOf(word)] ?? null)];
    yield { sites, words, rows };
  }
}

/** The list runs from common words to rare ones, and the common ones are drawn more densely. */
function spreadOver(words: readonly string[]): readonly string[] {
  if (words.length <= MOST_WORDS) return words;
  return range(MOST_WORDS).map(
    (i) => words[i + Math.floor((words.length - MOST_WORDS) * (i / MOST_WORDS) ** 2)]!,
  );
}
