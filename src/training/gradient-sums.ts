import type { Feeds } from '../onnx/session.js';

export interface Gradients {
  readonly loss: number;
  readonly tensors: Feeds;
}

/** Adds into the arrays of `total`, which are too large to copy at every step. */
export function addGradients(total: Gradients, part: Gradients): Gradients {
  for (const [name, tensor] of Object.entries(total.tensors)) {
    const [sums, values] = [tensor.data as Float32Array, part.tensors[name]!.data as Float32Array];
    for (let i = 0; i < sums.length; i++) sums[i]! += values[i]!;
  }
  return { loss: total.loss + part.loss, tensors: total.tensors };
}
