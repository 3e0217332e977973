import { isAnswer } from '../core/answers.js';
import type { LossKind } from '../core/losses.js';
import { subTokens } from '../core/words.js';
import type { Score } from '../models/index.js';
import type { Outcome } from '../search/index.js';

/** What an attack wants of the model, in terms that a search can climb. */
export interface Goal {
  /** The answer that candidates are scored against. */
  readonly answer: string;
  /** 1 when the answer's loss should rise, and -1 when it should fall. */
  readonly direction: 1 | -1;
  readonly guide: LossKind;
  /** Whether the search goes on after the goal is met. */
  readonly keepsGoing?: boolean;
  /** For one that does: whether a prediction leaves it nothing more to gain. */
  readonly isTotal?: (prediction: string) => boolean;
  /** Whether candidates are ranked by their loss alone, whatever the model says of them. */
  readonly ignoresFlips?: boolean;
  isMetBy(prediction: string): boolean;
}

export function anyAnswerBut(original: string): Goal {
  return {
    answer: original,
    direction: 1,
    guide: 'carlini-wagner',
    isMetBy: (prediction) => prediction !== original && isAnswer(prediction),
  };
}

/** Every word of a target has to win, and the margin sees only the one that is furthest behind. */
export function exactly(target: string): Goal {
  return {
    answer: target,
    direction: -1,
    guide: 'cross-entropy',
    isMetBy: (prediction) => prediction === target,
  };
}

/** The paper's objective: not the first flip, but the furthest that the loss can be moved, from a truth if given. */
export function toTheUtmost(goal: Goal, truth?: string): Goal {
  const utmost = { ...goal, guide: 'cross-entropy', keepsGoing: true } as const;
  if (truth === undefined) return utmost;
  const words = subTokens(truth);
  return {
    ...utmost,
    answer: truth,
    isTotal: (prediction) => !subTokens(prediction).some((word) => words.includes(word)),
  };
}

/** The highest loss of a label, whether or not the model gave it at first. No prediction ends the search. */
export function furthestFrom(label: string): Goal {
  return { ...toTheUtmost(anyAnswerBut(label)), ignoresFlips: true, isMetBy: () => false };
}

export function outcomeOf({ direction }: Goal, { loss, margin }: Score): Outcome {
  return { 'cross-entropy': direction * loss, 'carlini-wagner': -direction * margin };
}

/** Whether the scores say that the goal is met. Only a fresh prediction confirms it. */
export function looksMet(outcome: Outcome): boolean {
  return outcome['carlini-wagner'] > 0;
}
