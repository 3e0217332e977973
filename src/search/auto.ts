// Misnomer's own search: gradients propose words, exact scores choose among them, and the best edits stack.
// Its constants were tuned on the validation split.
import { range, rankedBy, sum } from '../core/lists.js';
import { Leaderboard, type Entry } from './leaderboard.js';
import { relaxedOf } from './mixtures.js';
import { heaviestMoves } from './moves.js';
import type { Move, Problem, Search } from './problem.js';

/** With no more moves than this, scoring them all is as cheap as being clever. */
const FEW_MOVES = 48;
const OPENING_MOVES = 6;
const MOST_FIXED_CHOICES = 4;
const SITES_SEEDED_SHORT = 2;
const REFINEMENTS = 10;
const SHORTLIST = 8;
const SITES_SHARING_A_WORD = 4;
/** In log-probability: what a first refinement tends to gain, the least gain worth another, and the most that all gain. */
const FIRST_GAIN = 0.5;
const LEAST_GAIN = 0.05;
const REACH = 3;

export const auto: Search = async (problem, { iterations = REFINEMENTS }) => {
  let board = new Leaderboard(problem, []);
  let reached = -Infinity;
  while (board.base.length < problem.k) {
    await findNextMove(problem, board, iterations);
    const [best] = board.entries;
    if (!best || best.value <= reached) return;
    reached = best.value;
    board = new Leaderboard(problem, [...board.base, best.move]);
  }
};

/** The cheapest stages come first, since most functions flip in them. */
async function findNextMove(problem: Problem, board: Leaderboard, refinements: number): Promise<void> {
  const sites = range(problem.sites.length);
  await board.score(problem.hints.flatMap((choice) => withWord(problem, sites, choice)));
  if (!board.base.length) await board.score(await openingMoves(problem));
  if (sum(problem.sites.map(({ choices }) => choices.length)) <= FEW_MOVES) {
    await board.score(
      sites.flatMap((site) => problem.sites[site]!.choices.map((choice) => ({ site, choice }))),
    );
    return;
  }
  // Names of two sub-tokens move a model most, so they show best which sites matter.
  await board.score(sites.flatMap((site) => probes(problem, site, 2)));
  await board.score(board.bestWordSites(SITES_SEEDED_SHORT).flatMap((site) => probes(problem, site, 1)));
  await refine(problem, board, refinements);
}

/** One gradient of the unedited program shortlists words for every name at once. */
async function openingMoves(problem: Problem): Promise<Move[]> {
  const slopes = await relaxedOf(problem).slopesInPlace('cross-entropy');
  const estimates = slopes.flatMap(({ site, weights, kept }) =>
    heaviestMoves(problem, site, weights, 2, () => true).map((move) => ({
      move,
      gain: weights[move.choice]! - kept,
    })),
  );
  return rankedBy(estimates, ({ gain }) => gain)
    .slice(0, OPENING_MOVES)
    .map(({ move }) => move);
}

/** A random word of `length` sub-tokens if there is one, or a site's first fixed choices. */
function probes({ sites, wordLengths, random }: Problem, site: number, length: number): Move[] {
  const { takesWord, choices } = sites[site]!;
  if (!takesWord) return choices.slice(0, MOST_FIXED_CHOICES).map((choice) => ({ site, choice }));
  const fitting = choices.filter((word) => wordLengths[word] === length);
  return [{ site, choice: random.pick(fitting.length ? fitting : choices) }];
}

/** Best first: takes the gradient at a leading move, scores the words that it favours, and spreads a good one. */
async function refine(problem: Problem, board: Leaderboard, rounds: number): Promise<void> {
  const visited = new Set<string>();
  const spent = new Set<string>();
  const hope = ({ lane, value }: Entry) => value + (visited.has(lane) ? 0 : FIRST_GAIN);

  for (let round = 0; round < rounds; round++) {
    const entry = rankedBy(board.entries, hope).find(
      ({ lane, move }) => problem.sites[move.site]!.takesWord && !spent.has(lane),
    );
    if (!entry) return;
    // Only the margin says how far off the goal is.
    const isHopeless = problem.guide === 'carlini-wagner' && hope(entry) < -REACH * (1 - round / rounds);
    if (round > 0 && isHopeless) return;

    visited.add(entry.lane);
    const estimates = await relaxedOf(problem).substitutes([...board.base, entry.move], 'cross-entropy');
    const isCandidate = (move: Move) => estimates[move.choice]! > -Infinity && board.isNew(move);
    await board.score(heaviestMoves(problem, entry.move.site, estimates, SHORTLIST, isCandidate));

    const { move, value } = board.leaderOf(entry.lane);
    if (value < entry.value + LEAST_GAIN) spent.add(entry.lane);
    else await board.score(withWord(problem, board.bestWordSites(SITES_SHARING_A_WORD), move.choice));
  }
}

/** The word at each of the sites that accepts it. */
function withWord(problem: Problem, sites: readonly number[], choice: number): Move[] {
  return sites
    .filter((site) => problem.sites[site]!.takesWord && problem.sites[site]!.choices.includes(choice))
    .map((site) => ({ site, choice }));
}
