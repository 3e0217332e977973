// Misnomer's own search: gradients propose words, exact scores choose among them, and the best edits stack.
// Its constants were tuned on the validation split.
import { range, rankedBy, sum } from '../core/lists.js';
import { stackMoves, type Entry, type Leaderboard } from './leaderboard.js';
import { FIRST_GUESSES, scoreProposals } from './learned.js';
import { relaxedOf } from './mixtures.js';
import { heaviestMoves, randomMove } from './moves.js';
import type { Move, Problem, Search } from './problem.js';

/** With no more moves than this, scoring them all is as cheap as being clever. */
const FEW_MOVES = 48;
const OPENING_MOVES = 3;
const OPENING_REFINEMENTS = 2;
const MOST_FIXED_CHOICES = 4;
const MOST_INSERTIONS = 6;
const SITES_SEEDED_SHORT = 2;
const REFINEMENTS = 10;
const SHORTLIST = { opening: 3, later: 6 };
const SITES_SHARING_A_WORD = 4;
/** In log-probability: what a first refinement tends to gain, the least gain worth another, and the most that all gain. */
const FIRST_GAIN = 0.5;
const LEAST_GAIN = 0.05;
const REACH = 3;
/** A lane this near a flip is searched further down the gradient's list. */
const NEAR = 0.5;
const PATIENCE_WHEN_NEAR = 2;

export const auto: Search = (problem, { iterations = REFINEMENTS }) =>
  stackMoves(problem, (board) => findNextMove(problem, board, iterations));

/** The cheapest stages come first, since most functions flip in them. */
async function findNextMove(problem: Problem, board: Leaderboard, refinements: number): Promise<void> {
  const sites = range(problem.sites.length);
  await board.score(problem.hints.flatMap((choice) => withWord(problem, sites, choice)));
  await scoreProposals(problem, board, FIRST_GUESSES);
  if (!board.base.length) await board.score(await openingMoves(problem));
  if (sum(problem.sites.map(({ choices }) => choices.length)) <= FEW_MOVES) {
    await board.score(
      sites.flatMap((site) => problem.sites[site]!.choices.map((choice) => ({ site, choice }))),
    );
    return;
  }
  const probe = (chosen: readonly number[], length: number) =>
    board.score(chosen.flatMap((site) => probes(problem, site, length)));
  // Names of two sub-tokens move a model most, so they show best which sites matter.
  if (!board.base.length) {
    await probe(board.bestWordSites(1), 2);
    await refine(problem, board, Math.min(refinements, OPENING_REFINEMENTS), SHORTLIST.opening);
  }
  await probe(sitesWorthProbing(problem, board), 2);
  await probe(board.bestWordSites(SITES_SEEDED_SHORT), 1);
  await refine(problem, board, refinements, SHORTLIST.later);
}

/** Insertions differ only in where they stand, so a few of them, evenly spread, speak for the rest. */
function sitesWorthProbing(problem: Problem, board: Leaderboard): number[] {
  const open = range(problem.sites.length).filter((site) =>
    problem.fits(board.base, randomMove(problem, site)),
  );
  const inserts = (site: number) => problem.sites[site]!.takesWord && !problem.sites[site]!.replaces;
  const insertions = open.filter(inserts);
  const spread = range(MOST_INSERTIONS).map(
    (i) => insertions[Math.round((i * (insertions.length - 1)) / (MOST_INSERTIONS - 1))],
  );
  return open.filter((site) => !inserts(site) || spread.includes(site));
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
async function refine(
  problem: Problem,
  board: Leaderboard,
  rounds: number,
  shortlist: number,
): Promise<void> {
  // Only the margin says how far off the goal is.
  const knowsDistance = problem.guide === 'carlini-wagner';
  /** For each lane that was refined, how many times in a row that gained nothing. */
  const stalls = new Map<string, number>();
  const hope = ({ lane, value }: Entry) => value + (stalls.has(lane) ? 0 : FIRST_GAIN);
  const isOpen = ({ lane, move, value }: Entry) =>
    problem.sites[move.site]!.takesWord &&
    (stalls.get(lane) ?? 0) < (knowsDistance && value > -NEAR ? PATIENCE_WHEN_NEAR : 1);

  for (let round = 0; round < rounds; round++) {
    const entry = rankedBy(board.entries, hope).find(isOpen);
    if (!entry || (round > 0 && knowsDistance && hope(entry) < -REACH * (1 - round / rounds))) return;

    const stalled = stalls.get(entry.lane) ?? 0;
    const estimates = await relaxedOf(problem).substitutes([...board.base, entry.move], 'cross-entropy');
    const isCandidate = (move: Move) => estimates[move.choice]! > -Infinity && board.isNew(move);
    await board.score(
      heaviestMoves(problem, entry.move.site, estimates, shortlist * (1 + stalled), isCandidate),
    );

    const { move, value } = board.leaderOf(entry.lane);
    const hasGained = value >= entry.value + LEAST_GAIN;
    stalls.set(entry.lane, hasGained ? 0 : stalled + 1);
    if (hasGained)
      await board.score(withWord(problem, board.bestWordSites(SITES_SHARING_A_WORD), move.choice));
  }
}

/** The word at each of the sites that accepts it. */
function withWord(problem: Problem, sites: readonly number[], choice: number): Move[] {
  return sites
    .filter((site) => problem.sites[site]!.takesWord && problem.sites[site]!.choices.includes(choice))
    .map((site) => ({ site, choice }));
}
