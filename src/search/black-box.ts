// A search by queries alone. It asks for one candidate at a time, since each may cost money.
// Its constants were tuned on the validation split.
import { range, rankedBy } from '../core/lists.js';
import { Choices } from './black-box-choices.js';
import { climb, type Tried } from './black-box-climb.js';
import { FIRST_GUESSES } from './learned.js';
import type { Move, Outcome, Problem, Search } from './problem.js';

/** The candidates tried while every answer is the same: this many, and one more for each site. */
const BLIND_TRIES = 50;
const MOST_TRIES = 200;
/** Many edits flip more often than one, but take more queries to minimise, so their number grows gradually. */
const GROWTH = 1.25;

export const blackBox: Search = async (problem, { iterations }) => {
  const { sites, random, guide } = problem;
  const choices = new Choices(problem);
  // A name that stands in many places moves a model most.
  const order = rankedBy(random.shuffled(range(sites.length)), (site) => sites[site]!.places);
  const outcomeOf = async (moves: readonly Move[]) => (await problem.score([moves]))[0]!;

  for (const move of (await problem.proposals?.())?.slice(0, FIRST_GUESSES) ?? []) await outcomeOf([move]);

  // With labels alone, or scores that are rounded to 0 and 1, the search never leaves this loop.
  let unedited: Outcome | undefined;
  for (let tries = 0; tries < (iterations ?? Math.min(MOST_TRIES, BLIND_TRIES + sites.length)); tries++) {
    const moves = blindMoves(problem, choices, order, Math.min(problem.k, Math.ceil(GROWTH ** tries)));
    const tried: Tried = { moves, outcome: await outcomeOf(moves) };
    unedited ??= await outcomeOf([]);
    if (tried.outcome[guide] !== unedited[guide] && Number.isFinite(tried.outcome[guide])) {
      const most = (iterations ?? MOST_TRIES) - tries - 1;
      return climb(problem, choices, { order, unedited, tried, most, mayGiveUp: iterations === undefined });
    }
  }
};

/** Every site has a turn, and then those with more places have more turns. Words are long and short in turn. */
function blindMoves(problem: Problem, choices: Choices, order: readonly number[], count: number): Move[] {
  const claim = (site: number) =>
    choices.triedAt(site) && !choices.leftAt(site)
      ? -1000 * (1 + problem.random.uniform())
      : -choices.triedAt(site) / Math.sqrt(1 + problem.sites[site]!.places);
  const moves: Move[] = [];
  for (const site of rankedBy(order, claim)) {
    if (moves.length === count) break;
    const move = choices.next(site, { long: choices.triedAt(site) % 2 === 0, beside: moves });
    if (problem.fits(moves, move)) moves.push(choices.take(move));
  }
  return moves;
}
