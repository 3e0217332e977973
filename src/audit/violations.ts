// The violation rate of Pei et al. (2024): how often the order of independent statements changes an answer.
import { anyAnswerBut } from '../attack/goal.js';
import type { Subject } from '../attack/subject.js';
import { Random } from '../core/random.js';
import { programOf } from '../languages/index.js';
import type { Model } from '../models/index.js';
import { stackedVariants } from './symmetries.js';

/** Whatever the dependence graph allows. */
export const REORDERINGS = { kinds: ['reorder'], allowUnproven: true } as const;
export const REORDERING_ROUNDS = 4;

/** A `fixed` function has no legal reordering. */
export type OrderVerdict = 'fixed' | 'held' | 'violated';

export interface Violations {
  /** Drawn, without those on which the model failed. */
  sampled: number;
  /** Of those, the ones with a legal reordering. */
  reordered: number;
  /** Of those, the ones whose answer changed. */
  violated: number;
}

export async function checkOrder(
  subject: Subject,
  model: Model,
  seed: number,
  signal: AbortSignal,
): Promise<OrderVerdict> {
  const variants = await stackedVariants(subject, REORDERINGS, REORDERING_ROUNDS, new Random(seed));
  if (!variants.length) return 'fixed';
  const [before, ...after] = await model.predict(
    [programOf(subject.parsed, subject.fn), ...variants],
    signal,
  );
  const goal = anyAnswerBut(before!.prediction);
  return after.some(({ prediction }) => goal.isMetBy(prediction)) ? 'violated' : 'held';
}
