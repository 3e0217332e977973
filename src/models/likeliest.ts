import { rankedBy } from '../core/lists.js';
import type { Prediction } from '../core/results.js';

/** The `count` likeliest of some labels, given with their log-probabilities. */
export function likeliestLabels(logs: Iterable<readonly [string, number]>, count: number): Prediction[] {
  return rankedBy([...logs], ([, log]) => log)
    .slice(0, count)
    .map(([prediction, log]) => ({ prediction, confidence: Math.exp(log) }));
}
