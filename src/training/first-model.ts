import { range, sum } from '../core/lists.js';
import { Random } from '../core/random.js';
import type { StoredModel } from '../models/folder.js';
import { PORTS } from '../models/summarizer/ports.js';
import { READINGS } from '../models/summarizer/readings.js';
import { LOCAL } from '../models/summarizer/tokenize.js';
import { Vocabulary } from '../models/summarizer/vocabulary.js';
import { floats, type Tensor } from '../onnx/graph.js';
import { hasCopyHead } from './batches.js';
import type { Recipe } from './checkpoint.js';
import type { CorpusFunction } from './corpus/format.js';
import { countVocabulary } from './count-vocabulary.js';
import { ARCHITECTURES } from './networks/architectures.js';
import type { NetworkSize } from './networks/layers.js';
import type { Architecture } from './networks/names.js';
import { weightsOf, withWeights } from './trainer.js';

export const MAX_NAME_WORDS = 6;

/** What a stored model was built as, told from its weights. */
export function designOf({ graph, reading }: StoredModel): { architecture: Architecture; size: NetworkSize } {
  const layers = new Set([...graph.constants.keys()].flatMap((name) => /\/encoder\/\d+/.exec(name) ?? []))
    .size;
  return {
    architecture: reading === 'graph' ? 'symc' : hasCopyHead(graph) ? 'transformer' : 'seq2seq',
    size: { width: graph.constants.get(PORTS.table)!.dims[1]!, layers },
  };
}

/** The model that a run starts with. It takes a parent's vocabulary, and each weight whose name and shape agree. */
export async function firstModel(
  functions: readonly CorpusFunction[],
  recipe: Recipe,
  parent?: StoredModel,
): Promise<StoredModel> {
  const { build, reading, maxTokens, generable } = ARCHITECTURES[recipe.architecture];
  await READINGS[reading].prepare?.();
  const limits = { maxTokens, maxNameWords: MAX_NAME_WORDS };
  const { file } = parent?.vocabulary ?? countVocabulary(functions, maxTokens, generable);
  const words = reading === 'graph' ? [...new Set([...file.words, LOCAL])] : file.words;
  const vocabulary = new Vocabulary({ ...file, words });
  const graph = build(vocabulary, limits, recipe, new Random(recipe.seed));
  if (!parent) return { graph, vocabulary, limits, reading };

  const offered = new Map(weightsOf(parent.graph)).set(PORTS.table, wordTable(parent, words.length));
  const fitting = [...offered].filter(
    ([name, { dims }]) => graph.constants.get(name)?.dims.join() === dims.join(),
  );
  return { graph: withWeights(graph, new Map(fitting)), vocabulary, limits, reading };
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
