export function range(length: number): number[] {
  // Several times as fast as Array.from, and searches call this on whole word lists.
  const indices: number[] = [];
  for (let i = 0; i < length; i++) indices.push(i);
  return indices;
}

export function chunks<T>(items: readonly T[], size: number): T[][] {
  return range(Math.ceil(items.length / size)).map((i) => items.slice(i * size, (i + 1) * size));
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** The index of the first largest value. */
export function argMax(values: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i]! > values[best]!) best = i;
  return best;
}

/** The items in descending order of `score`; ties keep their order. */
export function rankedBy<T>(items: readonly T[], score: (item: T, index: number) => number): T[] {
  const scores = items.map(score);
  return range(items.length)
    .sort((a, b) => scores[b]! - scores[a]!)
    .map((i) => items[i]!);
}
