// The paper's joint optimisation (JO): projected gradient ascent on sites (z) and words (u) at once.
import { range, rankedBy, sum } from '../core/lists.js';
import { ascend, meanSlopes, relaxedOf, smoothingSamples, uniformMixture } from './mixtures.js';
import { randomMove, withHeaviestWords } from './moves.js';
import type { Move, Problem, Search } from './problem.js';
import { projectOntoBudget } from './projection.js';

const ROUNDINGS = 10;
/** As in the paper's example. */
const FEWEST_INSERTIONS = 3;

export const joint: Search = async (problem, settings) => {
  const { iterations = 10, stepSize = 0.5, loss = 'cross-entropy' } = settings;
  const relaxed = relaxedOf(problem);
  let u = relaxableSites(problem).map((site) => ({ site, weights: uniformMixture(problem, site) }));
  if (!u.length) return;
  let z: Float32Array = new Float32Array(u.length).fill(1 / u.length);

  for (let step = 1; step <= iterations; step++) {
    const points = smoothingSamples(problem, u, settings).map((sample) => ({
      moves: [],
      mixtures: u.map(({ site }, i) => ({
        site,
        kept: 1 - z[i]!,
        weights: sample[i]!.map((weight) => z[i]! * weight),
      })),
    }));
    const slopes = meanSlopes(await relaxed.slopes(points, loss));
    const rate = stepSize / Math.sqrt(step);
    // The site holds (1 - z) P + z u, so its derivative is u - P by z, and z by u.
    const byZ = slopes.map(
      (slope, i) =>
        (sum(slope.weights.map((value, word) => value * u[i]!.weights[word]!)) - slope.kept) /
        Math.max(1, slope.places),
    );
    u = u.map(({ site, weights }, i) => ({
      site,
      weights: ascend(problem, weights, slopes[i]!, rate * z[i]!),
    }));
    z = projectOntoBudget(
      z.map((value, i) => value + rate * byZ[i]!),
      problem.k,
    );
  }

  const likeliestFirst = rankedBy(range(u.length), (i) => z[i]!);
  const draws = range(ROUNDINGS).map(() => likeliestFirst.filter((i) => problem.random.uniform() < z[i]!));
  await problem.score(
    [...draws, likeliestFirst].map((drawn) =>
      withHeaviestWords(
        problem,
        [],
        drawn.map((i) => u[i]!),
      ),
    ),
  );
};

/**
 * Every site that replaces text, and a random few that insert it: an insertion lengthens the program even at z = 0,
 * and all of them together would push the function out of the model's sight.
 */
function relaxableSites(problem: Problem): number[] {
  const taken: Move[] = [];
  let insertions = Math.max(FEWEST_INSERTIONS, problem.k);
  for (const site of problem.random.shuffled(range(problem.sites.length))) {
    const { takesWord, replaces } = problem.sites[site]!;
    const move = randomMove(problem, site);
    if (takesWord && problem.fits(taken, move) && (replaces || insertions-- > 0)) taken.push(move);
  }
  return taken.map(({ site }) => site);
}
