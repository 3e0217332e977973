import { range } from '../core/lists.js';
import { randomCandidate } from './moves.js';
import type { Search } from './problem.js';

const DRAWN_AT_ONCE = 16;

/** Random words at random sites: one candidate, as in the paper, or the best of `iterations`. */
export const random: Search = async (problem, { iterations = 1 }) => {
  for (let left = iterations; left > 0; left -= DRAWN_AT_ONCE) {
    await problem.score(range(Math.min(left, DRAWN_AT_ONCE)).map(() => randomCandidate(problem)));
  }
};
