import { Session, type Feeds, type Outputs } from '../../src/onnx/session.js';
import type { Graph } from '../../src/onnx/graph.js';

/** The length of the difference, as a share of the length of `expected`. */
export function relativeError(actual: ArrayLike<number>, expected: ArrayLike<number>): number {
  if (actual.length !== expected.length) return Infinity;
  let [difference, size] = [0, 0];
  for (let i = 0; i < expected.length; i++) {
    difference += (actual[i]! - expected[i]!) ** 2;
    size += expected[i]! ** 2;
  }
  return Math.sqrt(difference / size);
}

export async function runOnce(model: Graph | string, feeds: Feeds): Promise<Outputs> {
  const options = { threads: 1 };
  const session = await (typeof model === 'string'
    ? Session.openFile(model, options)
    : Session.open(model, options));
  try {
    return await session.run(feeds);
  } finally {
    await session.close();
  }
}
