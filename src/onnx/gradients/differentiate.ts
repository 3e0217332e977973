import { ModelError } from '../../core/errors.js';
import { GraphBuilder } from '../builder.js';
import { FLOAT_TYPES, OPSET, TYPE_CODES, type Graph, type Node } from '../graph.js';
import type { Feeds } from '../session.js';
import { prune, readsOf } from '../surgery.js';
import { UnsupportedOperators } from '../unsupported.js';
import { operandsOf, probeRest, probeShapes, type Probed } from './probe.js';
import type { Rule } from './rule.js';
import { FLAT_OPERATORS, MULTIPLE_OUTPUTS, RULES } from './rules/index.js';

export interface Differentiation {
  /** The value to differentiate. If it is not a scalar, its sum is. */
  readonly loss: string;
  /** Inputs, weights or inner values. */
  readonly withRespectTo: readonly string[];
  /** Sample inputs, run once to learn shapes. Every dimension that can vary must be larger than 1 in them. */
  readonly probe: Feeds;
  /** Shapes that the same probe has already shown. They spare running most of the graph again. */
  readonly known?: Probed;
}

const rules: Partial<Record<string, Rule>> = RULES;

/** The name under which a differentiated graph outputs a value's gradient. */
export const gradientOf = (value: string) => `gradient of ${value}`;

/** Reverse-mode differentiation: returns the graph with one more output for each of `withRespectTo`. */
export async function differentiate(
  graph: Graph,
  { loss, withRespectTo, probe, known }: Differentiation,
): Promise<Graph> {
  const { path, varying } = requireRules(graph, { loss, withRespectTo });
  const shapes = known
    ? await probeRest(graph, operandsOf(path), probe, known, varying)
    : await probeShapes(graph, operandsOf(path), probe);

  const g = new GraphBuilder(graph);
  const gradients = new Map([[loss, g.op('Expand', [1, g.shape(loss)])]]);
  const gradientOrZeros = (value: string) => gradients.get(value) ?? g.zerosLike(value);
  for (const node of path.toReversed()) {
    const [a = '', b = ''] = node.inputs;
    const y = node.outputs[0]!;
    const formulas = rules[node.op]!({
      g,
      node,
      a,
      b,
      y,
      dy: gradientOrZeros(y),
      outputGradients: () => node.outputs.map((output) => output && gradientOrZeros(output)),
      isReadBy: (op) => graph.nodes.some((reader) => reader.op === op && reader.inputs.includes(y)),
      dims: (value) => shapes.get(value)!,
    });
    node.inputs.forEach((input, i) => {
      const share = varying.has(input) && formulas[i]?.();
      if (!share) return;
      const earlier = gradients.get(input);
      gradients.set(input, earlier ? g.add(earlier, share) : share);
    });
  }
  return g.build([
    ...graph.outputs,
    ...withRespectTo.map((value) => g.named(gradientOf(value), gradientOrZeros(value))),
  ]);
}

/** Refuses a graph that cannot be differentiated, without running it. Returns the gradient's path. */
export function requireRules(graph: Graph, { loss, withRespectTo }: Omit<Differentiation, 'probe'>) {
  if (graph.opset < OPSET)
    throw new ModelError(`gradients need ONNX opset ${OPSET}, and the graph has ${graph.opset}`);
  const between = pathBetween(prune({ ...graph, outputs: [loss] }), withRespectTo);
  const carried = new Set([loss, ...between.path.flatMap(({ inputs }) => inputs).filter(Boolean)]);
  const missing = new Set(between.path.flatMap((node) => lackOf(node, carried) ?? []));
  if (missing.size) throw new UnsupportedOperators([...missing]);
  return between;
}

/** What keeps the rules from giving a node's whole gradient. `carried` are the values that lead on to the loss. */
function lackOf({ op, outputs, attributes }: Node, carried: ReadonlySet<string>): string | undefined {
  if (!rules[op]) return op;
  if (op === 'Cast' && attributes.to !== TYPE_CODES.float32)
    return 'Cast with a float type other than float32';
  const other = MULTIPLE_OUTPUTS.has(op) ? -1 : outputs.findLastIndex((output) => carried.has(output));
  return other > 0 ? `${op} with output ${other + 1}` : undefined;
}

/** The nodes through which `sources` move the graph's output, and the values that they move. */
function pathBetween(graph: Graph, sources: readonly string[]) {
  const varying = new Set(sources);
  const carriers = graph.nodes.filter((node) => {
    if (isFlat(node) || !readsOf(node).some((input) => varying.has(input))) return false;
    for (const output of node.outputs) varying.add(output);
    return true;
  });
  return { path: prune({ ...graph, nodes: carriers }).nodes, varying };
}

function isFlat({ op, attributes }: Node): boolean {
  return (
    FLAT_OPERATORS.has(op) ||
    (op === 'Cast' && !FLOAT_TYPES.some((type) => TYPE_CODES[type] === attributes.to))
  );
}
