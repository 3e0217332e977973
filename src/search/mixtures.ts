// The paper's u: for each site, a distribution over its legal words.
import { range } from '../core/lists.js';
import { memo } from '../core/memo.js';
import type { Problem, RelaxedProblem, SearchSettings, SiteSlope } from './problem.js';
import { projectOntoSimplex } from './projection.js';

/** A sample's noise is a window, at a random place, on one long row of normal values. */
const NOISE_WINDOWS = 16_384;

/** An attack gives a method that needs gradients only a problem that has them. */
export const relaxedOf = ({ relaxed }: Problem): RelaxedProblem => relaxed!;

export function uniformMixture({ sites, wordLengths }: Problem, site: number): Float32Array {
  const { choices } = sites[site]!;
  const weights = new Float32Array(wordLengths.length);
  for (const word of choices) weights[word] = 1 / choices.length;
  return weights;
}

/** One step of projected gradient ascent, along the gradient's mean over the site's occurrences. */
export function ascend(
  problem: Problem,
  weights: Float32Array,
  slope: SiteSlope,
  stepSize: number,
): Float32Array {
  const { choices } = problem.sites[slope.site]!;
  const scale = stepSize / Math.max(1, slope.places);
  const stepped = new Float32Array(choices.length);
  choices.forEach((word, i) => (stepped[i] = weights[word]! + scale * slope.weights[word]!));
  const projected = projectOntoSimplex(stepped);
  const next = new Float32Array(weights.length);
  choices.forEach((word, i) => (next[word] = projected[i]!));
  return next;
}

/** Drawing a normal value for every word of every sample would cost a third as much as the model. */
const noiseOf = memo(({ random, wordLengths }: Problem) =>
  new Float32Array(NOISE_WINDOWS + wordLengths.length).map(() => random.normal()),
);

/** Randomized smoothing: noisy copies of each site's mixture. Without smoothing, the one copy is exact. */
export function smoothingSamples(
  problem: Problem,
  mixtures: readonly { site: number; weights: Float32Array }[],
  { smoothing = 0, samples = 10 }: SearchSettings,
): Float32Array[][] {
  if (!smoothing) return [mixtures.map(({ weights }) => weights)];
  return range(samples).map(() =>
    mixtures.map(({ site, weights }) => {
      const noise = noiseOf(problem).subarray(problem.random.below(NOISE_WINDOWS));
      const noisy = weights.slice();
      for (const word of problem.sites[site]!.choices) noisy[word]! += smoothing * noise[word]!;
      return noisy;
    }),
  );
}

/** For each mixture, the mean of its slopes over the samples. */
export function meanSlopes(samples: readonly (readonly SiteSlope[])[]): SiteSlope[] {
  return samples[0]!.map((first, m) => {
    const weights = new Float32Array(first.weights.length);
    let kept = 0;
    for (const sample of samples) {
      const slope = sample[m]!;
      kept += slope.kept / samples.length;
      for (let word = 0; word < weights.length; word++)
        weights[word]! += slope.weights[word]! / samples.length;
    }
    return { ...first, kept, weights };
  });
}
