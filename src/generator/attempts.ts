import { attackSubject, type AttackOptions } from '../attack/index.js';
import type { AttackResult } from '../core/results.js';
import { unlessUneditable, type Sample } from '../harden/data.js';
import type { Model } from '../models/index.js';

/** Attacks each function that can be edited, until the options' signal aborts. */
export async function attemptsOn(
  samples: readonly Sample[],
  model: Model,
  options: AttackOptions,
): Promise<AttackResult[]> {
  const attempts: AttackResult[] = [];
  for (const [seed, sample] of samples.entries()) {
    if (options.signal?.aborted) break;
    const result = await unlessUneditable(sample, new Set(), () =>
      attackSubject(sample, model, { ...options, seed }),
    );
    if (result) attempts.push(result);
  }
  return attempts;
}
