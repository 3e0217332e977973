// SymC (Pei et al., 2024): the transformer, told how tokens are related and never in what order they stand.
import { range } from '../../core/lists.js';
import type { Random } from '../../core/random.js';
import type { Limits } from '../../models/folder.js';
import { DISTANCES } from '../../models/summarizer/ancestry.js';
import { GRAPH_PORTS, WEIGHT_PREFIX } from '../../models/words/ports.js';
import type { Vocabulary } from '../../models/words/vocabulary.js';
import { floats, type Graph } from '../../onnx/graph.js';
import { HEAD_SLOPES } from './encoder.js';
import { NetworkBuilder, type NetworkSize } from './layers.js';
import { encoderDecoder } from './transformer.js';

/** A bias has to move by whole units, and the optimizer's steps are sized for far smaller weights. */
const BIAS_GAIN = 8;
/** Independent statements share places. At first they seem this many tokens apart, as they would in a sequence. */
const INDEPENDENT_GAP = 8;
/** At first the two heads that look far favour the other uses of a local. */
const SAME_LOCAL = [0, 0, 2, 2];

export function symc(vocabulary: Vocabulary, limits: Limits, size: NetworkSize, random: Random): Graph {
  const g = new NetworkBuilder(random);
  const perToken = (port: string) => g.input(port, 'int32', ['batch', 'length']);
  // These start at zero, so that weights taken from a transformer go on working.
  const embedding = (name: string, rows: number, port: string) =>
    g.op('Gather', [g.table(name, rows, size.width, 0), perToken(port)]);
  const relations = g.input(GRAPH_PORTS.relations, 'int32', ['batch', 'length', 'length']);

  return encoderDecoder(g, vocabulary, limits, size, {
    places: perToken(GRAPH_PORTS.places),
    embeddings: [
      embedding('statement positions', limits.maxTokens, GRAPH_PORTS.positions),
      embedding('endings', vocabulary.glueCount, GRAPH_PORTS.endings),
    ],
    bias: (layer) => g.transpose(g.op('Gather', [biasTable(g, `encoder/${layer}`), relations]), [0, 3, 1, 2]),
  });
}

/** A row for each relation, and a column for each head. */
function biasTable(g: NetworkBuilder, name: string): string {
  const heads = HEAD_SLOPES.length;
  const learned = (part: string, dims: number[], values: number[]) =>
    g.constant(
      `${WEIGHT_PREFIX}${name}/${part}`,
      floats(
        dims,
        Float32Array.from(values, (value) => value / BIAS_GAIN),
      ),
    );
  const byDistances = range(DISTANCES).flatMap((one) =>
    range(DISTANCES).flatMap((other) =>
      HEAD_SLOPES.map((slope) => (one && other ? -slope * INDEPENDENT_GAP : 0)),
    ),
  );
  const sum = g.add(
    learned('distances', [DISTANCES ** 2, 1, heads], byDistances),
    learned('same local', [1, 2, heads], [...SAME_LOCAL.map(() => 0), ...SAME_LOCAL]),
  );
  return g.mul(g.reshape(sum, -1, heads), BIAS_GAIN);
}
