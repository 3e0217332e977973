import { InputError } from '../core/errors.js';
import type { Search } from './problem.js';

/** Every choice at every site: the limit that any search for one edit can reach. */
export const exhaustive: Search = async (problem) => {
  if (problem.k > 1) throw new InputError('the exhaustive method makes one edit only; use -k 1');
  const moves = problem.sites.flatMap(({ choices }, site) => choices.map((choice) => ({ site, choice })));
  // In a random order, a flip that exists is met early.
  await problem.score(problem.random.shuffled(moves).map((move) => [move]));
};
