// The first phase of ALERT (Yang et al., Natural Attack for Pre-trained Models of Code, ICSE 2022), as a peer.
//
// Where it departs from ALERT:
// - Substitutes are drawn at random from the words that every method has, and not from a masked language model.
// - A variable's occurrences are masked in one query. ALERT masks each in a query of its own, and sums.
// - Substitutes are scored one at a time, so none is paid for after a flip. ALERT scores a variable's all together.
// - A mask that flips counts as a flip.
// - With a limit on edits, which ALERT has not, the last place stays open and every later variable is tried in it.
// The last four are in the peer's favour.
import { argMax, range, rankedBy } from '../src/core/lists.js';
import type { Candidate, Problem, Search } from '../src/search/index.js';

/** Stands for ALERT's `<unk>`. It must be the first of the attack's words. */
export const MASK = 'unk';

export function greedyRename(substitutes: number): Search {
  return async (problem) => {
    const sites = range(problem.sites.length);
    const masked = await harmOf(
      problem,
      sites.map((site) => [{ site, choice: 0 }]),
    );
    let kept: Candidate = [];
    let [reached] = await harmOf(problem, [kept]);
    for (const site of rankedBy(sites, (site) => masked[site]!)) {
      const candidates = problem.random
        .shuffled(problem.sites[site]!.choices)
        .map((choice) => ({ site, choice }))
        .filter((move) => move.choice !== 0 && problem.fits(kept, move))
        .slice(0, substitutes)
        .map((move) => [...kept, move]);
      const harm = await harmOf(problem, candidates);
      const best = argMax(harm);
      if (harm[best]! > reached! && kept.length + 1 < problem.k)
        [kept, reached] = [candidates[best]!, harm[best]];
    }
  };
}

/** ALERT ranks by the fall in the original label's probability. */
async function harmOf(problem: Problem, candidates: readonly Candidate[]): Promise<number[]> {
  const harm: number[] = [];
  for (const candidate of candidates) harm.push((await problem.score([candidate]))[0]!['cross-entropy']);
  return harm;
}
