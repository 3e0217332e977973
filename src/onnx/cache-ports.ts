// The inputs and outputs through which an exported decoder keeps the keys and values of earlier tokens.
import { zeros, type Port, type Tensor } from './graph.js';

/** A merged decoder's switch between its first step and the later ones. */
export const CACHE_SWITCH = 'use_cache_branch';

/** ONNX Runtime GenAI's builder leaves the size of a head open, under this name. */
const HEAD_SIZE = 'kv_cache_dim';

export const isCacheInput = (name: string) => name === CACHE_SWITCH || /^past[_.]/.test(name);
export const isCacheOutput = (name: string) => /^present[_.]/.test(name);

/** The dimensions of a cache input before the first token. */
export function emptyDims<Batch>({ dims }: Port, batch: Batch, headSize = 0): (number | Batch)[] {
  return dims.map((dim, axis) => {
    if (typeof dim === 'number') return dim;
    if (dim === HEAD_SIZE) return headSize;
    return axis === 0 || dim.includes('batch') ? batch : 0;
  });
}

/** Feeds that make a decoder start from nothing. `headSize` is for a file that does not say it. */
export function emptyCache(
  inputs: readonly Port[],
  batch: number,
  headSize?: number,
): Record<string, Tensor> {
  return Object.fromEntries(
    inputs
      .filter(({ name }) => isCacheInput(name))
      .map((port) => [port.name, zeros(port.type, emptyDims(port, batch, headSize))]),
  );
}
