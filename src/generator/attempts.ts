import { attackSubject, type AttackOptions } from '../attack/index.js';
import { unlessUneditable, type Sample } from '../harden/data.js';
import type { Model } from '../models/index.js';

/** For each function that can be edited, whether it flipped, and after how many queries. */
export async function attemptsOn(samples: readonly Sample[], model: Model, options: AttackOptions) {
  const attempts: { flipped: boolean; queries: number }[] = [];
  for (const [seed, sample] of samples.entries()) {
    const result = await unlessUneditable(sample, new Set(), () => attackSubject(sample, model, { ...options, seed }));
    options.signal?.throwIfAborted();
    if (result) attempts.push({ flipped: result.flipped, queries: result.queries });
  }
  return attempts;
}
