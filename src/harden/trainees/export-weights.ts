// Which constants of an exported graph are weights to train.
import { join } from 'node:path';
import { InputError } from '../../core/errors.js';
import type { FoundExport } from '../../models/hub/files/find-export.js';
import { graphsOf } from '../../models/hub/files/layout.js';
import { WEIGHT_PREFIX } from '../../models/words/ports.js';
import { sizeOf, type Graph, type Node, type Tensor } from '../../onnx/graph.js';
import { digestOf, inventoryOf, type StoredWeight } from '../../onnx/stored-weights.js';

const QUANTISED_OPERATOR = /Quantize|Integer|NBits|Bnb4|^Q[A-Z]/;
/** Optimisers store the tables of rotary positions, which are computed and not learned, among the weights. */
const COMPUTED = /inv_freq|rotary|(cos|sin)_cache/i;
/** Above this, a number is an attention mask's. */
const LARGEST_WEIGHT = 1e3;

const isLearned = ({ name, type, dims }: StoredWeight) =>
  type === 'float32' && dims.length <= 2 && sizeOf(dims) > 1 && !COMPUTED.test(name);

/** The digests of an export's weights. Refuses one into which trained weights cannot be put back. */
export async function learnedWeights({ files, layout }: FoundExport): Promise<Set<string>> {
  const digests = new Set<string>();
  for (const path of graphsOf(layout)) {
    const { weights, operators } = await inventoryOf(join(files.folder, path));
    const isQuantised = [...operators].some((op) => QUANTISED_OPERATOR.test(op));
    if (isQuantised || weights.some(({ type }) => type.endsWith('float16'))) {
      throw new InputError(
        `${path} is ${isQuantised ? 'quantised' : 'in half precision'}, and rounding would undo the training; ` +
          'harden the float32 export, and convert the result',
      );
    }
    for (const weight of weights.filter(isLearned)) {
      // This file is not trained itself. It gets its weights from the others.
      if (path === layout.withPast && weight.dims.length === 2 && !digests.has(weight.digest))
        throw new InputError(
          `${path} has a weight that ${layout.main} lacks (${weight.name}); export a merged decoder`,
        );
      digests.add(weight.digest);
    }
  }
  return digests;
}

/** Names each weight by its digest, as the trainer takes them. Copies of one weight so stay equal. */
export function withTrainableWeights(graph: Graph, digests: ReadonlySet<string>): Graph {
  const constants = new Map<string, Tensor>();
  const aliases: Node[] = [];
  for (const [name, tensor] of graph.constants) {
    const digest = digestOf(tensor);
    const isWeight =
      digests.has(digest) && (tensor.data as Float32Array).every((value) => Math.abs(value) < LARGEST_WEIGHT);
    constants.set(isWeight ? WEIGHT_PREFIX + digest : name, tensor);
    if (isWeight)
      aliases.push({ op: 'Identity', inputs: [WEIGHT_PREFIX + digest], outputs: [name], attributes: {} });
  }
  return { ...graph, constants, nodes: [...aliases, ...graph.nodes] };
}

/** The weights of a training state, by the digests that they had in the original. */
export function byDigest(state: ReadonlyMap<string, Tensor>): Map<string, Tensor> {
  const weights = [...state].filter(([name]) => name.startsWith(WEIGHT_PREFIX));
  return new Map(weights.map(([name, tensor]) => [name.slice(WEIGHT_PREFIX.length), tensor]));
}
