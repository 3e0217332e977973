import { InputError } from '../../../core/errors.js';
import type { Prediction } from '../../../core/results.js';
import type { Program } from '../../../core/source.js';
import type { Task } from '../../../core/tasks.js';
import type { GraphBuilder } from '../../../onnx/builder.js';
import type { Tensor } from '../../../onnx/graph.js';
import type { Feeds } from '../../../onnx/session.js';
import type { Rows } from '../network/feeds.js';
import type { Answer } from '../network/network.js';

/** What is asked of a network. Every task comes down to logits over some choices, at one step or at several. */
export interface Question {
  readonly task: Task;
  readonly facts: Readonly<Record<string, string>>;
  /** The possible answers, or how one is written freely. */
  readonly answers: readonly string[] | ((ids: readonly number[]) => Promise<Prediction>);
  /** Any answer that has as many steps as answers can: one, or several. */
  readonly sample: Answer;

  /** A reason to doubt its answers, from the network's output for a sample. */
  noteOn?(output: Tensor<'float32'>): string | undefined;
  /** Turns the network's output into logits, [batch, steps, choices]. */
  head(g: GraphBuilder, output: string): string;
  /** The inputs that the head adds. */
  feeds?(programs: readonly Program[], rows: Rows): Promise<Feeds>;
  normalize(answer: string): string;
  answerOf(answer: string): Answer;
}

/** The part that all questions with a fixed set of answers share. */
export function choiceAmong(labels: readonly string[], given: readonly number[] = []) {
  if (new Set(labels).size < Math.max(2, labels.length))
    throw new InputError(`its labels must be two or more, all different, and are ${labels.join(', ')}`);
  const normalize = (answer: string) => {
    const label =
      labels.find((each) => each === answer) ??
      labels.find((each) => each.toLowerCase() === answer.trim().toLowerCase());
    if (label === undefined)
      throw new InputError(`the model cannot say "${answer}": its labels are ${labels.join(', ')}`);
    return label;
  };
  return {
    facts: { Labels: labels.join(', ') },
    answers: labels,
    sample: { given, choices: [0] },
    normalize,
    answerOf: (answer: string) => ({ given, choices: [labels.indexOf(normalize(answer))] }),
  } satisfies Partial<Question>;
}
