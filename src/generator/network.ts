// A generator: a small encoder over the text, then for each site how promising it is and what to put there.
import type { Random } from '../core/random.js';
import type { Design } from '../models/design.js';
import { FIRST_KIND_ID, GENERATOR_PORTS } from '../models/generator/inputs.js';
import type { Vocabulary } from '../models/words/vocabulary.js';
import type { Graph } from '../onnx/graph.js';
import { textEncoder } from '../training/networks/classifier.js';
import { blocks } from '../training/networks/encoder.js';
import { NetworkBuilder, type NetworkSize } from '../training/networks/layers.js';

export function generatorNetwork(
  vocabulary: Vocabulary,
  { kinds, answers, choices }: Extract<Design, { task: 'propose' }>,
  size: NetworkSize,
  random: Random,
): Graph {
  const g = new NetworkBuilder(random);
  const { width } = size;
  const { rows, embed, attend, feedForward } = blocks(g, width);
  const { memory, padding } = textEncoder(g, vocabulary, size);
  const kindIds = g.input(GENERATOR_PORTS.kinds, 'int32', ['batch', 'sites']);
  const told = embed(
    rows(g.table('kinds', FIRST_KIND_ID + kinds.length, width, 1), kindIds),
    rows(
      g.table('answers', 1 + answers.length, width, 1),
      g.input(GENERATOR_PORTS.answer, 'int32', ['batch', 1]),
    ),
  );
  const anchored = g.matMul(
    g.input(GENERATOR_PORTS.anchors, 'float32', ['batch', 'sites', 'length']),
    memory,
  );
  const informed = attend(
    'sites/cross',
    g.add(told, g.linear('anchors', anchored, width, width, 0.3)),
    g.unsqueeze(padding, 1),
    memory,
  );
  const sites = g.normalize('sites', feedForward('sites/feed', informed), width);

  const isPadding = g.unsqueeze(g.op('Not', [g.cast(kindIds, 'bool')]), 2);
  const promise = g.add(g.matMul(sites, g.weight('promise', [width, 1], 0.02)), g.mask(isPadding));
  const fillings = g.matMul(sites, g.weight('choices', [width, choices.length], 0.02));
  const logs = g.add(g.op('LogSoftmax', [promise], { axis: 1 }), g.op('LogSoftmax', [fillings], { axis: 2 }));
  return g.build([g.named(GENERATOR_PORTS.logs, logs)]);
}
