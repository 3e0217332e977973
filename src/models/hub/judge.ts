// The end of every graph that scores: from a question's logits to an answer's loss and margin.
import type { LossKind } from '../../core/losses.js';
import type { Program } from '../../core/source.js';
import type { GraphBuilder } from '../../onnx/builder.js';
import { floats, longs } from '../../onnx/graph.js';
import type { Feeds, Outputs } from '../../onnx/session.js';
import type { Score } from '../model.js';
import type { Rows } from './network/feeds.js';
import type { Answer } from './network/network.js';
import type { Question } from './questions/question.js';

/** float [batch, steps, choices] */
export const LOG_PROBABILITIES = 'log probabilities';
/** float [batch]: the loss of the kind that is fed. */
export const OBJECTIVE = 'objective';
const [LOSS, MARGIN, CHOICES, IS_MARGIN] = [
  'answer loss',
  'answer margin',
  'answer choices',
  'objective is margin',
];
export const SCORE_OUTPUTS = [LOSS, MARGIN];

const OUT_OF_THE_RACE = 1e30;

export function addJudge(g: GraphBuilder, question: Question, output: string): void {
  const all = g.named(LOG_PROBABILITIES, g.op('LogSoftmax', [question.head(g, output)], { axis: 2 }));
  const choices = g.input(CHOICES, 'int64', ['batch', 'steps', 1]);
  const own = g.op('GatherElements', [all, choices], { axis: 2 });
  const others = g.op('ScatterElements', [all, choices, g.sub(own, OUT_OF_THE_RACE)], { axis: 2 });
  const leads = g.sub(own, g.op('GatherElements', [all, g.op('ArgMax', [others], { axis: 2 })], { axis: 2 }));
  const least = g.op('GatherElements', [leads, g.op('ArgMin', [leads], { axis: 1 })], { axis: 1 });
  const loss = g.named(LOSS, g.op('Neg', [g.sum(own, [1, 2], false)]));
  const margin = g.named(MARGIN, g.sum(least, [1, 2], false));
  const isMargin = g.input(IS_MARGIN, 'float32', []);
  g.named(OBJECTIVE, g.sub(g.mul(loss, g.sub(1, isMargin)), g.mul(margin, isMargin)));
}

export async function judgeFeeds(
  question: Question,
  programs: readonly Program[],
  rows: Rows,
  { choices }: Answer,
  loss: LossKind = 'cross-entropy',
): Promise<Feeds> {
  return {
    ...(await question.feeds?.(programs, rows)),
    [CHOICES]: longs(
      [rows.length, choices.length, 1],
      rows.flatMap(() => choices),
    ),
    [IS_MARGIN]: floats([], Float32Array.of(Number(loss === 'carlini-wagner'))),
  };
}

export function scoresOf(outputs: Outputs): Score[] {
  const margins = outputs.floats(MARGIN);
  return Array.from(outputs.floats(LOSS), (loss, row) => ({ loss, margin: margins[row]! }));
}
