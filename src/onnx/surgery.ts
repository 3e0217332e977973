// Cuts and rewires graphs, so that one model file serves prediction, attack and training.
import { isDeepStrictEqual } from 'node:util';
import { isSubgraph, type Graph, type Node, type Port } from './graph.js';

/** Drops every node, constant and input that the outputs do not need. */
export function prune(graph: Graph): Graph {
  const needed = new Set(graph.outputs);
  const nodes: Node[] = [];
  for (const node of graph.nodes.toReversed()) {
    if (!node.outputs.some((name) => needed.has(name))) continue;
    nodes.push(node);
    for (const name of readsOf(node)) needed.add(name);
  }
  return {
    ...graph,
    inputs: graph.inputs.filter(({ name }) => needed.has(name)),
    constants: new Map([...graph.constants].filter(([name]) => needed.has(name))),
    nodes: nodes.reverse(),
  };
}

/** The values that a node reads, those that its subgraphs read included. */
export function readsOf({ inputs, attributes }: Node): string[] {
  const inner = Object.values(attributes).filter(isSubgraph);
  return [
    ...inputs,
    ...inner.flatMap(({ nodes, outputs }) => [...nodes.flatMap(readsOf), ...outputs]),
  ].filter(Boolean);
}

/** The operators in use, those in subgraphs included. */
export function operatorsOf(nodes: readonly Node[]): Set<string> {
  const inner = nodes.flatMap(({ attributes }) => Object.values(attributes).filter(isSubgraph));
  return new Set([...nodes.map(({ op }) => op), ...inner.flatMap((body) => [...operatorsOf(body.nodes)])]);
}

/** Turns values that the graph computes or holds into inputs, and keeps what `outputs` need. */
export function cut(graph: Graph, ports: readonly Port[], outputs = graph.outputs): Graph {
  const names = new Set(ports.map(({ name }) => name));
  return prune({
    ...graph,
    inputs: [...graph.inputs, ...ports],
    outputs,
    constants: new Map([...graph.constants].filter(([name]) => !names.has(name))),
    nodes: graph.nodes.filter((node) => !node.outputs.some((name) => names.has(name))),
  });
}

/** Multiplies by a transposed weight without the copy of it that the runtime would make. Only the CPU is sure to run it. */
export function withoutTransposedWeights(graph: Graph): Graph {
  const views = new Map<string | undefined, { weight: string; transB: number }>();
  for (const [weight, { type, dims }] of graph.constants)
    if (type === 'float32' && dims.length === 2) views.set(weight, { weight, transB: 0 });
  const nodes = graph.nodes.map((node) => {
    const { op, inputs, outputs, attributes } = node;
    const swapped = op === 'Transpose' && !isDeepStrictEqual(attributes.perm, [0, 1]) && views.get(inputs[0]);
    // The gradient of a product with a transposed weight transposes it back.
    if (swapped) views.set(outputs[0], { ...swapped, transB: 1 - swapped.transB });
    const view = op === 'MatMul' && views.get(inputs[1]);
    if (!view) return node;
    const direct = { ...node, inputs: inputs.with(1, view.weight) };
    return view.transB ? { ...direct, op: 'com.microsoft.FusedMatMul', attributes: { transB: 1 } } : direct;
  });
  return prune({ ...graph, nodes });
}

/** Feeds the outputs of `first` to the inputs of `second` that have their names. */
export function chain(first: Graph, second: Graph): Graph {
  const shared = new Set([...first.outputs, ...first.inputs.map(({ name }) => name)]);
  const internal = new Set(first.nodes.flatMap((node) => node.outputs).filter((name) => !shared.has(name)));
  // The number of nodes keeps names apart when graphs are chained more than once.
  const scoped = (name: string) =>
    name && internal.has(name) ? `before ${second.nodes.length}/${name}` : name;
  return {
    ...second,
    opset: Math.max(first.opset, second.opset),
    inputs: [...first.inputs, ...second.inputs.filter(({ name }) => !shared.has(name))],
    constants: new Map([...first.constants, ...second.constants]),
    nodes: [
      ...first.nodes.map((node) => ({
        ...node,
        inputs: node.inputs.map(scoped),
        outputs: node.outputs.map(scoped),
      })),
      ...second.nodes,
    ],
  };
}
