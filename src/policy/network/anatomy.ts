// Finds in an exported decoder the places that a policy changes. Only the flow of data counts, since names vary.
import { InputError } from '../../core/errors.js';
import { IDS } from '../../models/hub/network/feeds.js';
import { CACHE_SWITCH, isCacheInput } from '../../onnx/cache-ports.js';
import { FLAT_OPERATORS } from '../../onnx/gradients/rules/index.js';
import type { Graph, Node, Tensor } from '../../onnx/graph.js';
import { prune } from '../../onnx/surgery.js';

export const LOGITS = 'logits';

/** A product of each token's vector, of the size `from`, with a stored matrix. */
export interface Projection {
  readonly node: Node;
  readonly weight: Tensor<'float32'>;
  /** Whether the matrix is stored as [to, from]. */
  readonly isTransposed: boolean;
  readonly from: number;
  readonly to: number;
}

export interface Anatomy {
  /** Every projection of the top layers. */
  readonly adapted: readonly Projection[];
  /** The product that gives the logits. */
  readonly head: Node;
  /** The values, [batch, length, width], through which all that the frozen layers make of the tokens passes. */
  readonly waist: readonly string[];
}

export const EXPORT_ADVICE =
  'a policy needs the float32 export of a causal model with its key/value cache, as ' +
  '`optimum-cli export onnx --task text-generation-with-past --model NAME FOLDER` writes it';

export function anatomyOf(graph: Graph, topLayers: number): Anatomy {
  const pasts = graph.inputs.filter(({ name }) => isCacheInput(name));
  if (pasts.some(({ name }) => name === CACHE_SWITCH))
    throw new InputError(`is two graphs merged under a switch; ${EXPORT_ADVICE}`);
  if (!graph.outputs.includes(LOGITS) || !pasts.length || pasts.some(({ dims }) => dims.length !== 4))
    throw new InputError(`gives no logits, or keeps no keys and values; ${EXPORT_ADVICE}`);

  const { carriers, carried } = flowOfTokens(prune({ ...graph, outputs: [LOGITS] }));
  const head = carriers.findLast(({ op }) => op === 'MatMul');
  const projections = carriers.flatMap((node) => (node === head ? [] : (projectionOf(graph, node) ?? [])));
  const layers = pasts.length / 2;
  if (!head || projections.length < 2 * layers || pasts.some(({ type }) => type !== 'float32'))
    throw new InputError(`is quantised, in half precision or otherwise packed; ${EXPORT_ADVICE}`);
  const adapted = projections.slice(-Math.round((projections.length * topLayers) / layers));
  return { adapted, head, waist: waistBelow(adapted[0]!.node, carriers, carried) };
}

/** The nodes and values that depend on which tokens were given, and not only on how many. */
function flowOfTokens({ nodes }: Graph) {
  const carried = new Set([IDS]);
  const carriers = nodes.filter(({ op, inputs, outputs }) => {
    if (FLAT_OPERATORS.has(op) || !inputs.some((name) => carried.has(name))) return false;
    for (const name of outputs.filter(Boolean)) carried.add(name);
    return true;
  });
  return { carriers, carried };
}

function projectionOf({ constants }: Graph, node: Node): Projection | undefined {
  const { transA, transB, alpha = { float: 1 } } = node.attributes;
  const isPlain =
    node.op === 'MatMul' || (node.op === 'Gemm' && !transA && (alpha as { float: number }).float === 1);
  const weight = constants.get(node.inputs[1] ?? '');
  if (!isPlain || weight?.type !== 'float32' || weight.dims.length !== 2) return undefined;
  const [from = 0, to = 0] = transB ? weight.dims.toReversed() : weight.dims;
  return { node, weight: weight as Tensor<'float32'>, isTransposed: Boolean(transB), from, to };
}

/** Walks down from the logits, past `lowest`, until one node gives all that is still needed. */
function waistBelow(lowest: Node, carriers: readonly Node[], carried: ReadonlySet<string>): string[] {
  const needed = new Set([LOGITS]);
  let isBelow = false;
  for (const node of carriers.toReversed()) {
    const given = node.outputs.filter((name) => needed.delete(name));
    if (isBelow && given.length && !needed.size) return given;
    if (given.length) for (const name of node.inputs) if (carried.has(name)) needed.add(name);
    isBelow ||= node === lowest;
  }
  throw new InputError(
    'its top layers read the tokens past the layers below them, which a policy cannot follow',
  );
}
