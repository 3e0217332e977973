import type { Device } from '../core/devices.js';
import { rankedBy, range } from '../core/lists.js';

/** How much goes through a model at once. `first` is for a list whose first items may make the rest needless. */
export function batchSizes(device: Device): { first: number; most: number; tokens: number } {
  // A CPU pays for each item, and is kept busy by few. A GPU pays mostly for each run.
  return device === 'cpu' || device === 'external'
    ? { first: 2, most: 16, tokens: 1536 }
    : { first: 256, most: 256, tokens: 32768 };
}

/** Runs items in batches of similar length, so that little is padding, and returns the results in the items' order. */
export async function inBatches<Item, Result>(
  items: readonly Item[],
  lengthOf: (item: Item) => number,
  run: (batch: Item[]) => Promise<Result[]>,
  device: Device = 'cpu',
): Promise<Result[]> {
  const { most, tokens } = batchSizes(device);
  const order = rankedBy(range(items.length), (i) => lengthOf(items[i]!));
  const results = new Array<Result>(items.length);
  for (let start = 0; start < order.length;) {
    const size = Math.min(4 * most, Math.ceil(tokens / lengthOf(items[order[start]!]!)));
    const places = order.slice(start, (start += size));
    (await run(places.map((i) => items[i]!))).forEach((result, i) => (results[places[i]!] = result));
  }
  return results;
}
