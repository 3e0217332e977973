// Products with weights in 8-bit integers, which a CPU does about twice as fast. The results are only estimates.
import { GraphBuilder } from './builder.js';
import { floats, isSubgraph, type Graph, type Node, type Tensor } from './graph.js';
import { Session } from './session.js';
import { prune, readsOf } from './surgery.js';

/** Seven bits, because AVX2 adds pairs of products in 16 bits and would saturate at eight. */
const LARGEST_WEIGHT = 63;
/** Below this, rounding the other operand costs more than the product saves. */
const FEWEST_WEIGHTS = 128 * 128;

/** Rounds the right operand of each `MatMul` that is a fixed matrix. The left one is rounded at each run. */
export async function quantize(graph: Graph): Promise<Graph> {
  const g = new GraphBuilder(graph);
  const rounded = new Map<string, string[]>();
  for (const [name, matrix] of await fixedOperands(graph)) {
    if (matrix.type !== 'float32' || matrix.dims.length !== 2 || matrix.data.length < FEWEST_WEIGHTS)
      continue;
    const { weights, scales } = roundedByColumn(matrix as Tensor<'float32'>);
    rounded.set(name, [g.constant(`${name} in int8`, weights), g.constant(`scales of ${name}`, scales)]);
  }
  const rewritten = (node: Node): Node => {
    const operands = node.op === 'MatMul' && rounded.get(node.inputs[1]!);
    if (operands)
      return { ...node, op: 'com.microsoft.DynamicQuantizeMatMul', inputs: [node.inputs[0]!, ...operands] };
    const attributes = Object.entries(node.attributes).map(
      ([key, value]) =>
        [key, isSubgraph(value) ? { ...value, nodes: value.nodes.map(rewritten) } : value] as const,
    );
    return { ...node, attributes: Object.fromEntries(attributes) };
  };
  for (const node of g.takeNodes()) g.append(rewritten(node));
  return g.build(graph.outputs);
}

/** The right operands that no input moves: weights, and what the graph makes of weights alone. */
async function fixedOperands(graph: Graph): Promise<Map<string, Tensor>> {
  const derived = new Set<string>();
  for (const node of graph.nodes) {
    if (readsOf(node).every((name) => graph.constants.has(name) || derived.has(name)))
      for (const output of node.outputs) derived.add(output);
  }
  const operands = [...new Set(rightOperands(graph.nodes))];
  const fixed = new Map([...graph.constants].filter(([name]) => operands.includes(name)));
  const outputs = operands.filter((name) => derived.has(name));
  if (outputs.length) {
    const session = await Session.open(prune({ ...graph, outputs }), { threads: 1, optimize: false });
    const values = await session.run({}).finally(() => session.close());
    for (const name of outputs) fixed.set(name, values.tensor(name));
  }
  return fixed;
}

function rightOperands(nodes: readonly Node[]): string[] {
  return nodes.flatMap(({ op, inputs, attributes }) =>
    op === 'MatMul'
      ? inputs[1]!
      : Object.values(attributes).flatMap((value) => (isSubgraph(value) ? rightOperands(value.nodes) : [])),
  );
}

function roundedByColumn({ dims, data }: Tensor<'float32'>) {
  const columns = dims[1]!;
  const scales = new Float32Array(columns).fill(Number.EPSILON);
  const weights = new Int8Array(data.length);
  for (let row = 0; row < data.length; row += columns) {
    for (let c = 0; c < columns; c++)
      scales[c] = Math.max(scales[c]!, Math.abs(data[row + c]!) / LARGEST_WEIGHT);
  }
  for (let row = 0; row < data.length; row += columns) {
    for (let c = 0; c < columns; c++) weights[row + c] = Math.round(data[row + c]! / scales[c]!);
  }
  return { weights: { type: 'int8', dims, data: weights } as const, scales: floats([columns], scales) };
}
