// The loss that training lowers and attacks raise: the cross-entropy of some shares of the labels, or the margin.
import type { LossKind } from '../../core/losses.js';
import { GraphBuilder } from '../../onnx/builder.js';
import { floats, type Graph } from '../../onnx/graph.js';
import type { Feeds } from '../../onnx/session.js';
import { LOSS } from '../summarizer/loss.js';
import { CLASSIFIER_PORTS } from './ports.js';

const [SHARES, RIVAL_WEIGHT] = ['label shares', 'weight of the closest rival'];
/** Takes the answer out of the running for its own rival. */
const OUT_OF_REACH = 1e4;

export function withLabelLoss(model: Graph): Graph {
  const g = new GraphBuilder(model);
  const { logs } = CLASSIFIER_PORTS;
  const shares = g.input(SHARES, 'float32', ['batch', 'labels']);
  const rival = g.op('ReduceMax', [g.sub(logs, g.mul(shares, OUT_OF_REACH)), g.list(1)], { keepdims: 0 });
  const lead = g.mul(rival, g.input(RIVAL_WEIGHT, 'float32', []));
  return g.build([g.named(LOSS, g.sub(lead, g.sum(g.mul(logs, shares), [1], false)))]);
}

/** `smoothing` is the share of each answer that is spread over all the labels. */
export function labelLossInputs(
  labels: readonly string[],
  answers: readonly string[],
  loss: LossKind = 'cross-entropy',
  smoothing = 0,
): Feeds {
  const shares = answers.flatMap((answer) =>
    labels.map((label) => (label === answer ? 1 - smoothing : 0) + smoothing / labels.length),
  );
  return {
    [SHARES]: floats([answers.length, labels.length], Float32Array.from(shares)),
    [RIVAL_WEIGHT]: floats([], Float32Array.of(Number(loss === 'carlini-wagner'))),
  };
}
