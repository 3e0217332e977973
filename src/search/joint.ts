// The paper's joint optimisation (JO): projected gradient ascent on sites (z) and words (u) at once.
import { range, rankedBy, sum } from '../core/lists.js';
import { ascend, meanSlopes, relaxedOf, smoothingSamples, uniformMixture } from './mixtures.js';
import { randomMove, withHeaviestWords } from './moves.js';
import type { Move, Problem, Search, SearchSettings } from './problem.js';
import { projectOntoBudget } from './projection.js';

const ROUNDINGS = 10;
/** As in the paper's example. */
const FEWEST_INSERTIONS = 3;

/** A relaxed site. It holds (1 - z) P + z u, where P is its own text and u is `weights`. */
interface Relaxed {
  readonly site: number;
  readonly z: number;
  readonly weights: Float32Array;
}

export const joint: Search = async (problem, settings) => {
  const { iterations = 10, stepSize = 0.5 } = settings;
  const sites = relaxableSites(problem);
  if (!sites.length) return;
  let state = sites.map((site): Relaxed => ({
    site,
    z: 1 / sites.length,
    weights: uniformMixture(problem, site),
  }));
  const likeliestFirst = () => rankedBy(state, ({ z }) => z);
  // As in the authors' code, the best of the steps counts, and not only the last.
  for (let step = 1; step <= iterations; step++) {
    state = await ascended(problem, state, stepSize / Math.sqrt(step), settings);
    problem.onWeights?.(state.map(({ site, z }) => ({ site, weight: z })));
    await problem.score([withHeaviestWords(problem, [], likeliestFirst())]);
  }
  const draws = range(ROUNDINGS).map(() => likeliestFirst().filter(({ z }) => problem.random.uniform() < z));
  await problem.score(draws.map((drawn) => withHeaviestWords(problem, [], drawn)));
};

async function ascended(
  problem: Problem,
  state: readonly Relaxed[],
  rate: number,
  settings: SearchSettings,
): Promise<Relaxed[]> {
  const points = smoothingSamples(problem, state, settings).map((sample) => ({
    moves: [],
    mixtures: state.map(({ site, z }, i) => ({
      site,
      kept: 1 - z,
      weights: sample[i]!.map((weight) => z * weight),
    })),
  }));
  const slopes = meanSlopes(await relaxedOf(problem).slopes(points, settings.loss ?? 'cross-entropy'));

  // The site's derivative is u - P by z, and z by u.
  const stepped = Float32Array.from(state, ({ z, weights }, i) => {
    const slope = slopes[i]!;
    const byZ = sum(slope.weights.map((value, word) => value * weights[word]!)) - slope.kept;
    return z + (rate * byZ) / Math.max(1, slope.places);
  });
  const nextZ = projectOntoBudget(stepped, problem.k);
  return state.map(({ site, z, weights }, i) => ({
    site,
    z: nextZ[i]!,
    weights: ascend(problem, weights, slopes[i]!, rate * z),
  }));
}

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
