import { ModelError } from '../../core/errors.js';
import { GraphBuilder } from '../builder.js';
import { CACHE_SWITCH, emptyDims, isCacheInput, isCacheOutput } from '../cache-ports.js';
import { isSubgraph, OPSET, zeros, type Graph, type Node, type Subgraph } from '../graph.js';
import { operatorsOf } from '../surgery.js';
import { UnsupportedOperators } from '../unsupported.js';
import { LOWERINGS } from './operators/index.js';
import { widen, widenType } from './operators/precision.js';
import { Step, type Lowering, type Surroundings } from './step.js';

const OLDEST_OPSET = 11;

/** What stands for each value of the original graph that lost its name. */
type Renames = Map<string, string>;

/**
 * Rewrites an exported graph for the differentiator: standard primitives in float32, with quantised weights as the
 * numbers that they stand for, and with no cache of keys and values. Inputs, outputs and float weights keep their names.
 */
export function lower(
  graph: Graph,
  outputs: readonly string[] = graph.outputs.filter((name) => !isCacheOutput(name)),
): Graph {
  if (graph.opset < OLDEST_OPSET)
    throw new ModelError(
      `gradients need ONNX opset ${OLDEST_OPSET} or later, and the graph has ${graph.opset}`,
    );
  const ports = graph.inputs.filter(({ name }) => !isCacheInput(name));
  const g = new GraphBuilder({
    ...graph,
    opset: Math.max(graph.opset, OPSET),
    inputs: ports.map((port) => ({ ...port, type: widenType(port.type) })),
    constants: new Map([...graph.constants].map(([name, tensor]) => [name, widen(tensor)])),
  });
  const nodes = g.takeNodes();

  g.constant(CACHE_SWITCH, zeros('bool', [1]));
  const pasts = graph.inputs.filter(({ name }) => isCacheInput(name) && name !== CACHE_SWITCH);
  for (const past of pasts) {
    g.named(past.name, g.op('ConstantOfShape', [g.dims(...emptyDims(past, g.size(ports[0]!.name, 0)))]));
  }

  const around = { g, opset: graph.opset, ports, empty: new Set(pasts.map(({ name }) => name)) };
  const values = lowerNodes({ inputs: [], nodes, outputs }, around, new Map());
  const lowered = g.build(outputs.map((name, i) => (values[i] === name ? name : g.named(name, values[i]!))));
  // Neither a refusal nor an operator of another domain has a plain word for its name.
  const left = [...operatorsOf(lowered.nodes)].filter((op) => /\W/.test(op));
  if (left.length) throw new UnsupportedOperators(left);
  return lowered;
}

/** Returns what stands for the outputs. */
function lowerNodes({ nodes, outputs }: Subgraph, around: Surroundings, outer: Renames): string[] {
  const renames = new Map(outer);
  const renamed = (name: string) => renames.get(name) ?? name;
  for (const node of nodes) {
    const values = lowerNode({ ...node, inputs: node.inputs.map(renamed) }, around, renames);
    values.forEach((value, i) => node.outputs[i] && renames.set(node.outputs[i], value));
  }
  return outputs.map(renamed);
}

function lowerNode(node: Node, around: Surroundings, renames: Renames): readonly string[] {
  const { g } = around;
  const condition = node.op === 'If' && g.known(node.inputs[0]!);
  if (condition)
    return lowerNodes(
      node.attributes[condition.data[0] ? 'then_branch' : 'else_branch'] as Subgraph,
      around,
      renames,
    );

  const step = new Step(node, around);
  const result = (LOWERINGS as Partial<Record<string, Lowering>>)[node.op]?.(step);
  if (result === undefined) {
    const attributes = Object.entries(node.attributes).map(
      ([name, value]) =>
        [
          name,
          isSubgraph(value) ? g.subgraph(value.inputs, () => lowerNodes(value, around, renames)) : value,
        ] as const,
    );
    g.append({ ...node, attributes: Object.fromEntries(attributes) });
    return [];
  }
  // What could not be lowered becomes a node that says so, which is an error only if the outputs need it.
  const refusal = (what: string) => g.op(`${node.op} with ${what}`, []);
  const [values, unmet] = [[result].flat(), step.unmet.join(' and ')];
  return node.outputs.map((_, i) => (unmet ? refusal(unmet) : values[i] || refusal(`output ${i + 1}`)));
}
