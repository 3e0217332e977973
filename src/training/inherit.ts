// Starting one model from another's weights.
import { range, sum } from '../core/lists.js';
import type { StoredModel } from '../models/folder.js';
import { widthOf } from '../models/words/embeddings.js';
import { PORTS } from '../models/words/ports.js';
import type { Vocabulary } from '../models/words/vocabulary.js';
import { floats, type Graph, type Tensor } from '../onnx/graph.js';
import type { NetworkSize } from './networks/layers.js';
import { weightsOf, withWeights } from './trainer.js';

export function sizeOf({ graph }: StoredModel): NetworkSize {
  const layers = new Set([...graph.constants.keys()].flatMap((name) => /\/encoder\/\d+/.exec(name) ?? []));
  return { width: widthOf(graph), layers: layers.size };
}

/** The graph with each weight of the parent whose name and shape agree. */
export function inherit(graph: Graph, vocabulary: Vocabulary, parent?: StoredModel): Graph {
  if (!parent) return graph;
  const table = wordTable(parent, vocabulary.file.words.length);
  const fitting = [...new Map(weightsOf(parent.graph)).set(PORTS.table, table)].filter(
    ([name, { dims }]) => graph.constants.get(name)?.dims.join() === dims.join(),
  );
  return withWeights(graph, new Map(fitting));
}

/** The parent's table for a longer list of words. A new word starts as the mean of the unknown ones. */
function wordTable({ graph, vocabulary }: StoredModel, wordCount: number): Tensor {
  const { words, buckets } = vocabulary.file;
  const { dims, data } = graph.constants.get(PORTS.table) as Tensor<'float32'>;
  const width = dims[1]!;
  const unknown = data.subarray(words.length * width);
  const mean = range(width).map((i) => sum(range(buckets).map((row) => unknown[row * width + i]!)) / buckets);
  const table = floats([wordCount + buckets, width]);
  table.data.set(data);
  for (let row = words.length; row < wordCount; row++) table.data.set(mean, row * width);
  table.data.set(unknown, wordCount * width);
  return table;
}
