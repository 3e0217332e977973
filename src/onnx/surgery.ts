// Cuts and rewires graphs, so that one model file serves prediction, attack and training.
import type { Graph, Node, Port } from './graph.js';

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

function readsOf({ inputs, attributes }: Node): string[] {
  const inner = Object.values(attributes).flatMap((value) =>
    typeof value === 'object' && 'nodes' in value ? value.nodes : [],
  );
  return [...inputs, ...inner.flatMap(readsOf)];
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

/** Feeds the outputs of `first` to the inputs of `second` that have their names. */
export function chain(first: Graph, second: Graph): Graph {
  const shared = new Set([...first.outputs, ...first.inputs.map(({ name }) => name)]);
  const internal = new Set(first.nodes.flatMap((node) => node.outputs).filter((name) => !shared.has(name)));
  const scoped = (name: string) => (internal.has(name) ? `first/${name}` : name);
  return {
    ...second,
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
