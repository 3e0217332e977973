import { GraphBuilder } from '../builder.js';
import { floats, type Graph, type Node } from '../graph.js';
import { Session, type Feeds } from '../session.js';
import { withSizesAsOutputs } from '../sizes.js';
import { cut } from '../surgery.js';

export type Shapes = ReadonlyMap<string, readonly number[]>;

/** What a probe showed of a graph, from which others may since have been made. */
export interface Probed {
  readonly graph: Graph;
  readonly dims: Shapes;
}

export function operandsOf(nodes: readonly Node[]): string[] {
  return [...new Set(nodes.flatMap(({ inputs, outputs }) => [...inputs, ...outputs]))].filter(Boolean);
}

/** Runs a graph once and returns the dimensions of each named value. */
export async function probeShapes(graph: Graph, names: readonly string[], feeds: Feeds): Promise<Shapes> {
  // The runtime refuses a graph with nothing in it.
  if (!names.length) return new Map();
  const builder = new GraphBuilder(graph);
  const shapes = names.map((name) => builder.shape(name));
  const session = await Session.open(withSizesAsOutputs(builder.build(shapes)), {
    threads: 1,
    optimize: false,
    hideShapes: true,
  });
  try {
    const outputs = await session.run(feeds, shapes);
    return new Map(
      names.map((name, i) => [name, Array.from(outputs.tensor(shapes[i]!).data as BigInt64Array, Number)]),
    );
  } finally {
    await session.close();
  }
}

/** Adds the shapes of `names` to an earlier probe's. It runs only what follows the known `activations`, on zeros. */
export async function probeRest(
  graph: Graph,
  names: readonly string[],
  feeds: Feeds,
  earlier: Probed,
  activations: ReadonlySet<string>,
): Promise<Shapes> {
  // A new node may have the name of one that was pruned.
  const old = new Set(earlier.graph.nodes);
  const known = new Map(earlier.dims);
  for (const node of graph.nodes) if (!old.has(node)) for (const name of node.outputs) known.delete(name);
  const ports = [...known]
    .filter(([name]) => activations.has(name) && !feeds[name])
    .map(([name, dims]) => ({ name, type: 'float32', dims }) as const);
  const unknown = names.filter((name) => !known.has(name));
  const rest = cut(graph, ports, unknown);
  const given = rest.inputs.map(({ name }) => [name, feeds[name] ?? floats(known.get(name)!)] as const);
  return new Map([...known, ...(await probeShapes(rest, unknown, Object.fromEntries(given)))]);
}
