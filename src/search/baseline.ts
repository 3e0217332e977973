import { relaxedOf, uniformMixture } from './mixtures.js';
import { partByWord, randomCandidate, withHeaviestWords } from './moves.js';
import type { Search } from './problem.js';

/** The paper's baseline (Ramakrishnan et al., 2020): random sites, whose words come from one gradient. */
export const baseline: Search = async (problem, { loss = 'cross-entropy' }) => {
  const { worded, fixed } = partByWord(problem, randomCandidate(problem));
  const mixtures = worded.map((site) => ({ site, weights: uniformMixture(problem, site) }));
  const [slopes = []] = await relaxedOf(problem).slopes([{ moves: fixed, mixtures }], loss);
  await problem.score([withHeaviestWords(problem, fixed, slopes)]);
};
