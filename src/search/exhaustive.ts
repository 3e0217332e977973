import { counted } from '../core/counted.js';
import { InputError } from '../core/errors.js';
import { sum } from '../core/lists.js';
import type { Search } from './problem.js';

const MOST_MOVES = 1_000_000;

/** Every choice at every site: the limit that any search for one edit can reach. */
export const exhaustive: Search = async (problem) => {
  if (problem.k > 1) throw new InputError('the exhaustive method makes one edit only; use -k 1');
  const count = sum(problem.sites.map(({ choices }) => choices.length));
  if (count > MOST_MOVES)
    throw new InputError(
      `the exhaustive method takes up to ${counted(MOST_MOVES, 'edit')}, not ${counted(count, 'edit')}; narrow --kinds or --words`,
    );
  const moves = problem.sites.flatMap(({ choices }, site) => choices.map((choice) => ({ site, choice })));
  // In a random order, a flip that exists is met early.
  await problem.score(problem.random.shuffled(moves).map((move) => [move]));
};
