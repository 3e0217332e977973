import { rankedBy, range } from '../core/lists.js';

/** Enough to keep the kernels busy, and few enough that a run's tensors stay small. */
const TOKENS_PER_RUN = 1536;
const MOST_ITEMS_PER_RUN = 64;

/** Runs items in batches of similar length, so that little is padding, and returns the results in the items' order. */
export async function inBatches<Item, Result>(
  items: readonly Item[],
  lengthOf: (item: Item) => number,
  run: (batch: Item[]) => Promise<Result[]>,
): Promise<Result[]> {
  const order = rankedBy(range(items.length), (i) => lengthOf(items[i]!));
  const results = new Array<Result>(items.length);
  for (let start = 0; start < order.length;) {
    const size = Math.min(MOST_ITEMS_PER_RUN, Math.ceil(TOKENS_PER_RUN / lengthOf(items[order[start]!]!)));
    const places = order.slice(start, (start += size));
    (await run(places.map((i) => items[i]!))).forEach((result, i) => (results[places[i]!] = result));
  }
  return results;
}
