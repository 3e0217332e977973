import { GraphBuilder } from '../builder.js';
import type { Graph } from '../graph.js';
import { Session, type Feeds } from '../session.js';

/** Runs a graph once and returns the dimensions of each named value. */
export async function probeShapes(
  graph: Graph,
  names: readonly string[],
  feeds: Feeds,
): Promise<Map<string, readonly number[]>> {
  // The runtime refuses a graph with nothing in it.
  if (!names.length) return new Map();
  const builder = new GraphBuilder(graph);
  const shapes = names.map((name) => builder.shape(name));
  const session = await Session.open(builder.build(shapes), { threads: 1, optimize: false });
  try {
    const outputs = await session.run(feeds);
    return new Map(
      names.map((name, i) => [name, Array.from(outputs.tensor(shapes[i]!).data as BigInt64Array, Number)]),
    );
  } finally {
    await session.close();
  }
}
