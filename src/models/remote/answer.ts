import { IMPOSSIBLE } from '../../core/answers.js';
import { sum } from '../../core/lists.js';
import type { Prediction } from '../../core/results.js';
import type { Task } from '../../core/tasks.js';
import { subTokens } from '../../core/words.js';
import type { Score } from '../model.js';

/** What a remote model said of one program. */
export interface Answer {
  readonly prediction: string;
  /** Absent for a model that gives its prediction alone. */
  readonly logScores?: ReadonlyMap<string, number>;
}

const LEAST_LEAD = 1e-9;

export const logOf = (probability: number) => Math.max(IMPOSSIBLE, Math.log(probability));

/** A name is written as every summarizer's is. Any other answer stays as it was given. */
export const spelled = (task: Task, answer: string) =>
  task === 'summarize' ? subTokens(answer).join(' ') : answer;

export function predictionOf(answer: Answer): Prediction {
  const { prediction } = answer;
  return { prediction, confidence: Math.exp(-scoreOf(answer, prediction).loss) };
}

export function scoreOf(
  { prediction, logScores = new Map([[prediction, 0]]) }: Answer,
  label: string,
): Score {
  const own = logScores.get(label) ?? IMPOSSIBLE;
  // A model that lists only its first choice leaves the rest of the probability to a rival.
  let rival =
    logScores.size === 1 && logScores.has(label) ? logOf(Math.max(0, -Math.expm1(own))) : IMPOSSIBLE;
  for (const [other, score] of logScores) if (other !== label) rival = Math.max(rival, score);
  // The sign follows the prediction even in a tie, or where the model has a threshold of its own.
  const margin =
    prediction === label ? Math.max(LEAST_LEAD, own - rival) : Math.min(-LEAST_LEAD, own - rival);
  return { loss: Math.max(0, -own), margin };
}

/** About the memory that it takes, with its key. */
export function bytesIn({ prediction, logScores }: Answer): number {
  return 350 + prediction.length + sum([...(logScores?.keys() ?? [])].map((label) => 64 + label.length));
}
