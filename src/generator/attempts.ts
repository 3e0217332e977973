import { attackSubject, type AttackOptions } from '../attack/index.js';
import type { AttackResult } from '../core/results.js';
import { unlessUneditable, type Sample } from '../harden/data.js';
import type { Model } from '../models/index.js';

/** Attacks each function that can be edited. */
export async function attemptsOn(
  samples: readonly Sample[],
  model: Model,
  options: AttackOptions,
): Promise<AttackResult[]> {
  const attempts: AttackResult[] = [];
  for (const [seed, sample] of samples.entries()) {
    const result = await unlessUneditable(sample, new Set(), () =>
      attackSubject(sample, model, { ...options, seed }),
    );
    options.signal?.throwIfAborted();
    if (result) attempts.push(result);
  }
  return attempts;
}
