import { setOf } from '../core/collections.js';
import { ModelError } from '../core/errors.js';
import { floats, type Graph, type Tensor } from './graph.js';

const KEEPS_IDS = setOf('Identity Cast Reshape');

export interface Embeddings {
  /** The name of the looked-up vectors, [batch, length, size]. */
  readonly value: string;
  /** [vocabulary, size] */
  readonly table: Tensor<'float32'>;
}

export function embeddingsOf(graph: Graph, idsInput: string): Embeddings {
  const ids = new Set([idsInput]);
  const lookups: Embeddings[] = [];
  for (const {
    op,
    inputs: [a = '', b = ''],
    outputs,
    attributes,
  } of graph.nodes) {
    if (KEEPS_IDS.has(op) && ids.has(a)) ids.add(outputs[0]!);
    const table = op === 'Gather' && ids.has(b) && !attributes.axis ? tableNamed(graph, a) : undefined;
    if (table) lookups.push({ value: outputs[0]!, table });
  }
  // With two, a gradient by either would be only part of a token's effect.
  if (lookups.length !== 1)
    throw new ModelError(
      `gradients need one table of embeddings for ${idsInput}, and the graph has ${lookups.length}`,
    );
  return lookups[0]!;
}

/** A table that is tied to the output head may be stored as the head's weights. */
function tableNamed({ nodes, constants }: Graph, name: string): Tensor<'float32'> | undefined {
  const swap = nodes.find(({ op, outputs }) => op === 'Transpose' && outputs[0] === name);
  const stored = constants.get(swap?.inputs[0] ?? name);
  if (stored?.type !== 'float32' || stored.dims.length !== 2) return undefined;
  const {
    dims: [height = 0, width = 0],
    data,
  } = stored as Tensor<'float32'>;
  if (!swap) return floats([height, width], data);
  return floats(
    [width, height],
    data.map((_, i) => data[(i % height) * width + Math.floor(i / height)]!),
  );
}
