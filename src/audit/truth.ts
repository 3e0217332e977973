import { InputError } from '../core/errors.js';
import { isExactMatch, NameScore } from '../core/f1.js';
import type { Task } from '../core/tasks.js';
import { subTokens } from '../core/words.js';
import type { Model } from '../models/index.js';

/** Names and free text earn credit word by word. A label is right or wrong: "not safe" is no part of "safe". */
export const hasWords = (task: Task) => task === 'summarize' || task === 'generate';

export const wordsOf = (task: Task, answer: string) => (hasWords(task) ? subTokens(answer) : [answer]);

export function isRight(task: Task, truth: string, prediction: string): boolean {
  return task === 'summarize' ? isExactMatch(truth, prediction) : truth.trim() === prediction.trim();
}

/** An answer as the model would write it, if it ever could. */
export function sayable(model: Pick<Model, 'normalize'>, answer: string): string | undefined {
  try {
    return model.normalize(answer);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** How near a model's answers come to the truth, where there is one. Scores run from 0 to 1. */
export class TruthScore {
  scored = 0;
  private right = 0;
  private readonly words = new NameScore();

  constructor(private readonly task: Task) {}

  add(truth: string | undefined, prediction: string): void {
    if (truth === undefined) return;
    this.scored++;
    this.right += Number(isRight(this.task, truth, prediction));
    this.words.add(truth, prediction);
  }

  get accuracy(): number {
    return this.scored && this.right / this.scored;
  }

  /** Micro-averaged, which for labels comes to the accuracy. */
  get f1(): number {
    return hasWords(this.task) ? this.words.f1 : this.accuracy;
  }
}
