import type { Search } from './problem.js';
import { randomCandidate } from './moves.js';

const MOST_QUERIES = 200;

/** Random candidates, one query at a time. */
export const blackBox: Search = async (problem) => {
  for (let asked = 0; asked < MOST_QUERIES; asked++) await problem.score([randomCandidate(problem)]);
};
