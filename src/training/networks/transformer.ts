// The bundled summarizer: a pre-norm encoder, a decoder of one layer since a name is short, and a copy head.
import type { Random } from '../../core/random.js';
import type { Limits } from '../../models/folder.js';
import { PORTS } from '../../models/words/ports.js';
import type { Vocabulary } from '../../models/words/vocabulary.js';
import type { Graph } from '../../onnx/graph.js';
import { blocks, encoder, offsets, type Arrangement } from './encoder.js';
import { copyHead } from './heads.js';
import { NetworkBuilder, type NetworkSize } from './layers.js';

export function transformer(
  vocabulary: Vocabulary,
  limits: Limits,
  size: NetworkSize,
  random: Random,
): Graph {
  const g = new NetworkBuilder(random);
  return encoderDecoder(g, vocabulary, limits, size, { places: g.positions(PORTS.glue, 1) });
}

export function encoderDecoder(
  g: NetworkBuilder,
  vocabulary: Vocabulary,
  limits: Limits,
  size: NetworkSize,
  arrangement: Arrangement,
): Graph {
  const { width } = size;
  const { prefix, padding } = g.summarizerInputs();
  const { rows, embed, attend, feedForward } = blocks(g, width);
  const memory = encoder(g, vocabulary, size, padding, { ...arrangement, placeCount: limits.maxTokens });

  let y = embed(
    rows(PORTS.table, prefix),
    rows(g.table('steps', limits.maxNameWords + 1, width, 0.5), g.positions(prefix, 1)),
  );
  y = attend('decoder/self', y, g.mask(g.op('Greater', [offsets(g, g.positions(prefix, 1)), 0])));
  y = feedForward('decoder/feed', attend('decoder/cross', y, g.unsqueeze(padding, 1), memory));
  return g.build(copyHead(g, g.normalize('state', y, width), padding, vocabulary, width));
}
