// Finds the two ends of a lowered language model: where tokens become vectors, and where vectors become scores.
import { setOf } from '../core/collections.js';
import { ModelError } from '../core/errors.js';
import { GraphBuilder } from './builder.js';
import { floats, type Graph, type Node, type Tensor } from './graph.js';
import { readsOf } from './surgery.js';

const KEEPS_IDS = setOf('Identity Cast Reshape');
const POINTWISE = setOf('Identity Cast Add Sub Mul Div Tanh Clip');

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

/**
 * Applies the output head only at the positions in a new int64 input, [batch, count], so that `logits` becomes
 * [batch, count, vocabulary]. With a large vocabulary, the head is much of a model's work.
 */
export function atPositions(graph: Graph, logits: string, positionsInput: string): Graph {
  const head = headOf(graph, logits);
  const g = new GraphBuilder(graph);
  const positions = g.input(positionsInput, 'int64', ['batch', 'count']);
  const pick = (rows: string) => g.op('GatherND', [rows, g.unsqueeze(positions, 2)], { batch_dims: 1 });
  for (const node of g.takeNodes()) {
    g.append(node === head ? { ...node, inputs: node.inputs.with(0, pick(node.inputs[0]!)) } : node);
  }
  return g.build(graph.outputs);
}

function headOf({ nodes, inputs }: Graph, logits: string): Node {
  const varying = new Set(inputs.map(({ name }) => name));
  for (const node of nodes) {
    if (readsOf(node).some((name) => varying.has(name))) for (const name of node.outputs) varying.add(name);
  }
  let value = logits;
  for (const node of nodes.toReversed()) {
    if (!node.outputs.includes(value)) continue;
    const [operand, ...others] = node.inputs.filter((name) => varying.has(name));
    if (!operand || others.length) break;
    if (node.op === 'MatMul' && operand === node.inputs[0]) return node;
    if (!POINTWISE.has(node.op)) break;
    value = operand;
  }
  throw new ModelError(`${logits} does not come from an output head`);
}
