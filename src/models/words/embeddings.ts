// The way into a model at its word embeddings, which summarizers and classifiers share.
import { GraphBuilder } from '../../onnx/builder.js';
import { floats, type Graph, type Port } from '../../onnx/graph.js';
import type { Feeds } from '../../onnx/session.js';
import { chain, cut } from '../../onnx/surgery.js';
import type { StoredModel } from '../folder.js';
import { perWord, unmixed, withMixing } from '../mixing.js';
import { PORTS } from './ports.js';
import type { Token } from './tokenize.js';

/** int32 [words]: the rows of the table that holes mix. */
export const SUB_TOKEN_IDS = 'sub-token ids';

export const widthOf = (graph: Graph) => graph.constants.get(PORTS.table)!.dims[1]!;

/** The graph with a value that has one vector for each token as an input. */
export function cutAt(graph: Graph, name: string): Graph {
  return cut(graph, [{ name, type: 'float32', dims: ['batch', 'length', `width of ${name}`] }]);
}

export const fromEmbeddings = (graph: Graph) => cutAt(graph, PORTS.embeddings);

/** The loss at mixtures of words. `alsoMixed` are the loss's own per-token inputs, as `withMixing` takes them. */
export function withWordMixing(
  graph: Graph,
  withLoss: (model: Graph) => Graph,
  alsoMixed: Record<string, Port['dims']> = {},
): Graph {
  // Only ids are fed, so that the embeddings stay on the device.
  const g = new GraphBuilder(graph);
  const lookUps = g.build([
    g.named(unmixed(PORTS.embeddings), g.op('Gather', [PORTS.table, PORTS.words])),
    g.named(
      perWord(PORTS.embeddings),
      g.op('Gather', [PORTS.table, g.input(SUB_TOKEN_IDS, 'int32', ['words'])]),
    ),
  ]);
  const mixed = { [PORTS.embeddings]: ['words', widthOf(graph)], ...alsoMixed };
  return chain(lookUps, withMixing(withLoss(fromEmbeddings(graph)), mixed));
}

export function embeddingsOf({ graph, vocabulary }: StoredModel, tokens: readonly Token[]): Float32Array {
  const [table, width] = [graph.constants.get(PORTS.table)!.data as Float32Array, widthOf(graph)];
  const embeddings = new Float32Array(tokens.length * width);
  tokens.forEach(({ word }, i) => {
    const start = vocabulary.wordId(word) * width;
    embeddings.set(table.subarray(start, start + width), i * width);
  });
  return embeddings;
}

/** A row for each of `points`, which take the place of one function's embeddings. */
export function embeddingsInput(tokens: readonly Token[], points: readonly Float32Array[]): Feeds {
  const embeddings = floats([points.length, tokens.length, points[0]!.length / tokens.length]);
  points.forEach((point, row) => embeddings.data.set(point, row * point.length));
  return { [PORTS.embeddings]: embeddings };
}
