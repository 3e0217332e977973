// A learned generator's proposals, scored in its order. It needs no gradients.
import { stackMoves, type Leaderboard } from './leaderboard.js';
import { randomMove } from './moves.js';
import type { Problem, Search } from './problem.js';

const PROPOSALS = 16;
/** How many of them another search tries first. */
export const FIRST_GUESSES = 4;

export const learned: Search = (problem, { iterations = PROPOSALS }) =>
  stackMoves(problem, async (board) => {
    await scoreProposals(problem, board, iterations);
    // The generator may know none of the user's words.
    if (!board.entries.length)
      await board.score(problem.sites.slice(0, iterations).map((_, site) => randomMove(problem, site)));
  });

/** Does nothing for a model without a generator. */
export async function scoreProposals(problem: Problem, board: Leaderboard, count: number): Promise<void> {
  const fitting = [];
  for (const move of (await problem.proposals?.()) ?? []) {
    if (board.isNew(move) && fitting.push(move) === count) break;
  }
  await board.score(fitting);
}
