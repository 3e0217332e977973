// The runtime's time to open a graph grows with the square of its size, and an export repeats itself in every layer.
import { isSubgraph, type Graph, type Node } from './graph.js';
import { prune, readsOf } from './surgery.js';

/** Larger constants are weights, which are seldom equal and slow to compare. */
const MOST_COMPARED_BYTES = 64;
const RANDOM = /^(Random|Bernoulli|Multinomial|Dropout)/;

/** A lowered graph with each value computed once. Only its inputs and outputs are sure to keep their names. */
export function simplified(graph: Graph): Graph {
  const pinned = new Set([...graph.outputs, ...graph.nodes.filter(hasBody).flatMap(readsOf)]);
  const firsts = new Map<string, readonly string[]>();
  const renames = new Map<string, string>();
  const merge = (key: string, names: readonly string[]) => {
    const first = firsts.get(key);
    if (!first) firsts.set(key, names);
    for (const [i, name] of names.entries())
      if (name && first?.[i] && !pinned.has(name)) renames.set(name, first[i]);
  };

  for (const [name, tensor] of graph.constants)
    if (tensor.data.byteLength <= MOST_COMPARED_BYTES) merge(keyOf(tensor), [name]);

  const producers = new Map<string, Node>();
  const nodes = graph.nodes.map((written) => {
    const renamed = { ...written, inputs: written.inputs.map((name) => renames.get(name) ?? name) };
    const node = asOneShape(renamed, producers, graph.constants) ?? renamed;
    const { op, inputs, outputs, attributes } = node;
    producers.set(outputs[0]!, node);
    if (!hasBody(node) && !RANDOM.test(op)) merge(keyOf([op, inputs, outputs.length, attributes]), outputs);
    return node;
  });
  return prune({ ...graph, nodes });
}

const hasBody = ({ attributes }: Node) => Object.values(attributes).some(isSubgraph);

/** JSON alone has no 64-bit integers, and writes both infinities as null. */
function keyOf(value: unknown): string {
  return JSON.stringify(value, (key, inner: unknown) =>
    ArrayBuffer.isView(inner)
      ? Buffer.from(inner.buffer, inner.byteOffset, inner.byteLength).toString('latin1')
      : key === 'float' || key === 'floats'
        ? String(inner)
        : inner,
  );
}

/** PyTorch writes the size of an axis, as a list of one, as Unsqueeze(Gather(Shape(x), axis)). */
function asOneShape(
  node: Node,
  producers: ReadonlyMap<string, Node>,
  constants: Graph['constants'],
): Node | undefined {
  if (node.op !== 'Unsqueeze' || constants.get(node.inputs[1]!)?.data.length !== 1) return undefined;
  const gather = producers.get(node.inputs[0]!);
  if (gather?.op !== 'Gather') return undefined;
  const [shape, index] = [producers.get(gather.inputs[0]!), constants.get(gather.inputs[1]!)];
  if (shape?.op !== 'Shape' || Object.keys(shape.attributes).length || index?.dims.length !== 0)
    return undefined;
  const start = Number(index.data[0]);
  return {
    ...shape,
    outputs: node.outputs,
    attributes: start === -1 ? { start } : { start, end: start + 1 },
  };
}
