// Exact Euclidean projections onto the paper's two constraint sets.
import { argMax, sum } from '../core/lists.js';

const clip = (value: number) => Math.min(1, Math.max(0, value));
const shifted = (point: Float32Array, shift: number) => point.map((value) => clip(value - shift));

/** The nearest point whose coordinates are at least 0 and sum to 1: a mixture of words. */
export function projectOntoSimplex(point: Float32Array): Float32Array {
  // The shift is never lower than this, so the many words below it need not be sorted.
  const floor = Math.max(point[argMax(point)]! - 1, (sum(point) - 1) / point.length);
  return shifted(
    point,
    shiftForSum(
      point.filter((value) => value > floor),
      1,
    ),
  );
}

/** The nearest point whose coordinates lie between 0 and 1 and sum to at most `k`: a choice of sites. */
export function projectOntoBudget(point: Float32Array, k: number): Float32Array {
  return clippedSum(point, 0) <= k ? point.map(clip) : shifted(point, shiftForSum(point, k));
}

/**
 * Both projections are clip(x - shift) for the one shift that gives the sum. That sum is linear between the shifts
 * at which a coordinate meets 0 or 1, so a binary search among those and one interpolation find it.
 */
function shiftForSum(point: Float32Array, target: number): number {
  const bends = new Float64Array(2 * point.length);
  point.forEach((value, i) => {
    bends[2 * i] = value - 1;
    bends[2 * i + 1] = value;
  });
  bends.sort();
  let [low, high] = [0, bends.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (clippedSum(point, bends[middle]!) >= target) low = middle;
    else high = middle;
  }
  const [from, to] = [bends[low]!, bends[high]!];
  const [above, below] = [clippedSum(point, from), clippedSum(point, to)];
  return from + ((to - from) * (above - target)) / (above - below);
}

function clippedSum(point: Float32Array, shift: number): number {
  let total = 0;
  for (const value of point) total += clip(value - shift);
  return total;
}
