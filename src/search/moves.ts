// Ways of putting moves together that several searches share.
import { range } from '../core/lists.js';
import type { Candidate, Move, Problem } from './problem.js';

/** Takes each move, in order, that fits those already taken, up to the budget. */
export function takeFitting(problem: Problem, moves: Iterable<Move>, start: Candidate = []): Candidate {
  const taken = [...start];
  for (const move of moves) {
    if (taken.length === problem.k) break;
    if (problem.fits(taken, move)) taken.push(move);
  }
  return taken;
}

export function randomMove({ random, sites }: Problem, site: number): Move {
  return { site, choice: random.pick(sites[site]!.choices) };
}

export function randomCandidate(problem: Problem): Candidate {
  const order = problem.random.shuffled(range(problem.sites.length));
  return takeFitting(
    problem,
    order.map((site) => randomMove(problem, site)),
  );
}

/** The `count` legal moves at a site whose words weigh most, heaviest first, of those that `allowed` lets through. */
export function heaviestMoves(
  problem: Problem,
  site: number,
  weights: Float32Array,
  count: number,
  allowed: (move: Move) => boolean,
): Move[] {
  const top: Move[] = [];
  for (const choice of problem.sites[site]!.choices) {
    if (top.length === count && weights[choice]! <= weights[top.at(-1)!.choice]!) continue;
    if (!allowed({ site, choice })) continue;
    const place = top.findIndex((move) => weights[move.choice]! < weights[choice]!);
    top.splice(place < 0 ? top.length : place, 0, { site, choice });
    top.length = Math.min(top.length, count);
  }
  return top;
}

/** Gives each site, in order, the heaviest word that still fits. */
export function withHeaviestWords(
  problem: Problem,
  start: Candidate,
  sites: readonly { site: number; weights: Float32Array }[],
): Candidate {
  return sites.reduce(
    (taken, { site, weights }) =>
      takeFitting(
        problem,
        heaviestMoves(problem, site, weights, 1, (move) => problem.fits(taken, move)),
        taken,
      ),
    start,
  );
}

/** Parts moves into those at sites whose word can be optimised and the rest. */
export function partByWord({ sites }: Problem, moves: Candidate): { worded: number[]; fixed: Candidate } {
  return {
    worded: moves.filter(({ site }) => sites[site]!.takesWord).map(({ site }) => site),
    fixed: moves.filter(({ site }) => !sites[site]!.takesWord),
  };
}
