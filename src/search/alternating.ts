// The paper's alternating optimisation (AO): choose sites, then improve their words, in turn.
import { range, rankedBy } from '../core/lists.js';
import { ascend, meanSlopes, relaxedOf, smoothingSamples, uniformMixture } from './mixtures.js';
import { partByWord, randomMove, takeFitting, withHeaviestWords } from './moves.js';
import type { Move, Point, Problem, Search } from './problem.js';

const WORD_STEPS_PER_ROUND = 3;

export const alternating: Search = async (problem, settings) => {
  const { iterations = 3, stepSize = 1, loss = 'cross-entropy' } = settings;
  const relaxed = relaxedOf(problem);
  const learnt = new Map<number, Float32Array>();
  let current: Point = { moves: [], mixtures: [] };

  for (let round = 0; round < iterations; round++) {
    // As in the authors' code, the z step is not a gradient step: it keeps the sites whose blanking hurts most.
    const moves = range(problem.sites.length).map((site) => randomMove(problem, site));
    const harm = await relaxed.losses(
      moves.map((move) => withBlank(problem, current, move)),
      loss,
    );
    const { worded, fixed } = partByWord(
      problem,
      takeFitting(
        problem,
        rankedBy(moves, (_, i) => harm[i]!),
      ),
    );

    let mixtures = worded.map((site) => ({
      site,
      weights: learnt.get(site) ?? uniformMixture(problem, site),
    }));
    for (let step = 1; step <= WORD_STEPS_PER_ROUND && mixtures.length; step++) {
      const points = smoothingSamples(problem, mixtures, settings).map((sample) => ({
        moves: fixed,
        mixtures: mixtures.map((mixture, m) => ({ ...mixture, weights: sample[m]! })),
      }));
      const slopes = meanSlopes(await relaxed.slopes(points, loss));
      mixtures = mixtures.map((mixture, m) => ({
        ...mixture,
        weights: ascend(problem, mixture.weights, slopes[m]!, stepSize / Math.sqrt(step)),
      }));
    }
    for (const { site, weights } of mixtures) learnt.set(site, weights);
    current = { moves: fixed, mixtures };
    await problem.score([withHeaviestWords(problem, fixed, mixtures)]);
  }
};

/** The point with one site blanked, and without what clashes with that. A site that takes no word makes its move. */
function withBlank(problem: Problem, point: Point, move: Move): Point {
  const moves = point.moves.filter((other) => problem.fits([other], move));
  const mixtures = point.mixtures.filter(({ site }) => problem.fits([randomMove(problem, site)], move));
  return problem.sites[move.site]!.takesWord
    ? { moves, mixtures: [...mixtures, { site: move.site }] }
    : { moves: [...moves, move], mixtures };
}
