import { PAID_QUERIES, type Placed } from '../../core/inspection.js';
import type { Site } from '../../transforms/index.js';
import { attackSubject } from '../attack.js';
import type { Inspection } from './inspection.js';
import { placesOf } from './take-apart.js';

/**
 * A flip unlike the known ones: at sites that none of them edits or, once those are spent, with words that none of
 * them uses. Undefined if the search finds none. Each attempt draws afresh.
 */
export async function nextFlip(
  inspection: Inspection,
  known: readonly (readonly Placed[])[],
  attempt = 1,
): Promise<Placed[] | undefined> {
  const { space, model, options } = inspection;
  const edits = known.flat();
  const usedSites = new Set(edits.map(({ site }) => space.sites[site]!));
  const usedWords = new Set(edits.map(({ choice }) => choice));
  // Each of the two searches may have half.
  const budget = inspection.isPaid ? PAID_QUERIES / 2 : options.budget;
  const seed = (options.seed ?? 0) + attempt;

  async function flipAmong(among: readonly Site[], words = options.words) {
    if (!among.length || options.signal?.aborted) return undefined;
    const result = await attackSubject(space, model, { ...options, among, words, budget, seed });
    return result.flipped && result.edits.length ? placesOf(inspection, result) : undefined;
  }

  // A site that two flips share shows that the fresh ones have been searched in vain.
  const freshSites = usedSites.size < edits.length ? [] : space.sites.filter((site) => !usedSites.has(site));
  const words = space.wordList.words.filter((word) => !usedWords.has(word));
  const openSites = space.sites.filter((site) =>
    site.takesWord ? words.some((word) => site.accepts(word)) : !usedSites.has(site),
  );
  return (await flipAmong(freshSites)) ?? flipAmong(openSites, words);
}
