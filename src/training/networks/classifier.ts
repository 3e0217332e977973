// A classifier: the summarizer's encoder, where each token gives evidence for each label and the strongest counts.
import type { Random } from '../../core/random.js';
import { CLASSIFIER_PORTS } from '../../models/classifier/ports.js';
import { MARK_FEATURES } from '../../models/classifier/text.js';
import { PORTS } from '../../models/words/ports.js';
import type { Vocabulary } from '../../models/words/vocabulary.js';
import type { Graph } from '../../onnx/graph.js';
import { encoder } from './encoder.js';
import { NetworkBuilder, type NetworkSize } from './layers.js';

export function classifier(
  vocabulary: Vocabulary,
  labelCount: number,
  size: NetworkSize,
  random: Random,
): Graph {
  const g = new NetworkBuilder(random);
  const { memory, padding } = textEncoder(g, vocabulary, size);
  const evidence = g.transpose(
    g.matMul(memory, g.weight('evidence', [size.width, labelCount], 0.02)),
    [0, 2, 1],
  );
  const strongest = g.sum(g.mul(evidence, g.op('Softmax', [g.add(evidence, padding)])), [2], false);
  const scores = g.add(strongest, g.weight('label bias', [labelCount], 0));
  return g.build([g.named(CLASSIFIER_PORTS.logs, g.op('LogSoftmax', [scores]))]);
}

/** It knows only how far apart tokens are, so it reads a line alike wherever that stands, in a function of any length. */
export function textEncoder(g: NetworkBuilder, vocabulary: Vocabulary, size: NetworkSize) {
  const { padding } = g.sourceInputs();
  const marks = g.input(CLASSIFIER_PORTS.marks, 'float32', ['batch', 'length', MARK_FEATURES]);
  const memory = encoder(g, vocabulary, size, padding, {
    places: g.positions(PORTS.glue, 1),
    // It starts at zero, so that a summarizer's weights go on working.
    embeddings: [g.matMul(marks, g.table('marks', MARK_FEATURES, size.width, 0))],
  });
  return { memory, padding };
}
