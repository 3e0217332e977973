// Finds the nodes that treat each token by itself. In a transformer they are all but attention, and most of the work.
import { setOf } from '../../../core/collections.js';
import { operandsOf, probeShapes, type Probed } from '../../../onnx/gradients/probe.js';
import { RULES } from '../../../onnx/gradients/rules/index.js';
import type { Graph, Node } from '../../../onnx/graph.js';
import type { Feeds } from '../../../onnx/session.js';
import { readsOf } from '../../../onnx/surgery.js';

/** With tokens along the first axes of their inputs and output, and constants for the rest, these cannot mix tokens. */
const OPERATORS = setOf(`Add Sub Mul Div Pow Neg Sqrt Reciprocal Erf Tanh Sigmoid Relu Cast Identity
  MatMul Gemm LayerNormalization ReduceMean Reshape`);

/** Sizes that no other axis is likely to have. */
export const PROBE = { batch: 2, length: 13 };

export interface TokenWise {
  readonly nodes: ReadonlySet<Node>;
  /** For each value with a vector for each token: whether it is [batch × length, width], and not [batch, length, width]. */
  readonly values: ReadonlyMap<string, { isFlat: boolean; width: number }>;
  /** Of every value that the differentiator may ask about too, so that one probe serves both. */
  readonly shapes: Probed;
}

/** `feeds` have the sizes of `PROBE`. */
export async function findTokenWise(graph: Graph, feeds: Feeds): Promise<TokenWise> {
  const varying = new Set(graph.inputs.map(({ name }) => name));
  for (const node of graph.nodes) {
    if (readsOf(node).some((name) => varying.has(name))) for (const name of node.outputs) varying.add(name);
  }
  const candidates = graph.nodes.filter(({ op, outputs }) => OPERATORS.has(op) && varying.has(outputs[0]!));
  const shapes = await probeShapes(
    graph,
    [...graph.outputs, ...operandsOf([...candidates, ...graph.nodes.filter(({ op }) => op in RULES)])],
    feeds,
  );

  const values = new Map<string, { isFlat: boolean; width: number }>();
  for (const name of [...graph.outputs, ...operandsOf(candidates)].filter((each) => varying.has(each))) {
    const dims = shapes.get(name)!;
    const [tokens, width] = [dims.slice(0, -1).join(), dims.at(-1)!];
    const isFlat = tokens === `${PROBE.batch * PROBE.length}`;
    if ((isFlat || tokens === `${PROBE.batch},${PROBE.length}`) && width % PROBE.length !== 0)
      values.set(name, { isFlat, width });
  }
  const isTokenWise = ({ op, inputs: [first = '', ...rest], outputs, attributes }: Node) => {
    if (outputs.length > 1 || !values.has(outputs[0]!)) return false;
    if (op === 'Reshape') return values.has(first);
    if (op === 'LayerNormalization' && ![undefined, -1, 2].includes(attributes.axis as number)) return false;
    if (op === 'MatMul' || op === 'Gemm')
      return values.has(first) && !attributes.transA && !rest.some((name) => varying.has(name));
    return [first, ...rest].every((name) => values.has(name) || !varying.has(name));
  };
  return { nodes: new Set(candidates.filter(isTokenWise)), values, shapes: { graph, dims: shapes } };
}
