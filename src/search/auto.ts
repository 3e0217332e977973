import { range, rankedBy } from '../core/lists.js';
import { heaviestMoves, randomMove } from './moves.js';
import type { Candidate, Move, Search } from './problem.js';

export const auto: Search = async (problem) => {
  const relaxed = problem.relaxed!;
  let base: Candidate = [];
  while (base.length < problem.k) {
    const start = base;
    const fits = (move: Move) => problem.fits(start, move);
    const open = range(problem.sites.length)
      .map((site) => randomMove(problem, site))
      .filter(fits);
    if (!open.length) return;
    const worded = open.filter(({ site }) => problem.sites[site]!.takesWord).slice(0, 8);
    const slopes = await relaxed.slopes(
      worded.map(({ site }) => ({ moves: start, mixtures: [{ site, kept: 0 }] })),
      'cross-entropy',
    );
    const moves = [
      ...slopes.flat().flatMap(({ site, weights }) => heaviestMoves(problem, site, weights, 4, fits)),
      ...open,
    ];
    const outcomes = await problem.score(moves.map((move) => [...start, move]));
    base = [...start, rankedBy(moves, (_, i) => outcomes[i]![problem.guide])[0]!];
  }
};
