// The paper's u: for each site, a distribution over its legal words.
import { InputError } from '../core/errors.js';
import { range } from '../core/lists.js';
import type { Problem, RelaxedProblem, SearchSettings, SiteSlope } from './problem.js';
import { projectOntoSimplex } from './projection.js';

export function relaxedOf({ relaxed }: Problem): RelaxedProblem {
  if (!relaxed) throw new InputError('this method needs gradients, which the model does not give');
  return relaxed;
}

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
  const projected = projectOntoSimplex(
    Float32Array.from(choices, (word) => weights[word]! + scale * slope.weights[word]!),
  );
  const next = new Float32Array(weights.length);
  choices.forEach((word, i) => (next[word] = projected[i]!));
  return next;
}

/** Randomized smoothing: noisy copies of each site's mixture. Without smoothing, the one copy is exact. */
export function smoothingSamples(
  { random, sites }: Problem,
  mixtures: readonly { site: number; weights: Float32Array }[],
  { smoothing = 0, samples = 10 }: SearchSettings,
): Float32Array[][] {
  if (!smoothing) return [mixtures.map(({ weights }) => weights)];
  return range(samples).map(() =>
    mixtures.map(({ site, weights }) => {
      const noisy = weights.slice();
      for (const word of sites[site]!.choices) noisy[word]! += smoothing * random.normal();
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
