// Weights of 2, 4 or 8 bits, with a scale for each block of a row.
import { floats, type Tensor } from '../../graph.js';
import { toFloats, unpack } from '../../numbers.js';
import { dequantize } from '../dequantize.js';
import type { Lowering, Step } from '../step.js';

/** Bytes hold several values each, and every row starts on a new byte. */
function valuesOf(tensor: Tensor, bits: number, rows: number, width: number): Tensor<'float32'> {
  if (tensor.type !== 'uint8') return floats([rows, width], toFloats(tensor).data);
  const padded = unpack(tensor.data as Uint8Array, bits);
  const stride = padded.length / rows;
  for (let row = 1; row < rows; row++) padded.copyWithin(row * width, row * stride, row * stride + width);
  return floats([rows, width], padded.subarray(0, rows * width));
}

/** The matrix, [rows, width], as a new constant. */
function realRows(
  step: Step,
  inputs: Record<'weights' | 'units' | 'zeros', string>,
  rows: number,
  width: number,
): string {
  const [weights, units, zeros] = [inputs.weights, inputs.units, inputs.zeros].map((name) =>
    step.g.known(name),
  );
  const [bits, blockSize] = [step.integer('bits', 4), step.integer('block_size', 128)];
  if (!weights || !units || (inputs.zeros && !zeros)) {
    step.refuseIf(true, 'computed weights');
    return inputs.weights;
  }
  const usualZero = weights.type === 'uint8' ? 2 ** (bits - 1) : 0;
  const zeroValues = zeros ? valuesOf(zeros, bits, rows, Math.ceil(width / blockSize)).data : [usualZero];
  const real = dequantize(valuesOf(weights, bits, rows, width), toFloats(units).data, zeroValues, {
    axis: -1,
    blockSize,
  });
  return step.constant(inputs.weights, real);
}

export const BLOCK_LOWERINGS = {
  'com.microsoft.MatMulNBits': (step) => {
    const { g } = step;
    const inputs = step.inputs('x', 'weights', 'units', 'zeros', 'groups', 'bias');
    step.refuseIf(inputs.groups, 'g_idx');
    const rows = realRows(step, inputs, step.integer('N'), step.integer('K'));
    return step.plus(g.matMul(inputs.x, g.transpose(rows, [1, 0])), inputs.bias);
  },

  'com.microsoft.GatherBlockQuantized': (step) => {
    const { g } = step;
    const inputs = step.inputs('weights', 'ids', 'units', 'zeros');
    const table = g.known(inputs.weights);
    if (table?.dims.length !== 2 || Math.abs(step.integer('quantize_axis', 1)) !== 1) return undefined;
    const perByte = table.type === 'uint8' ? 8 / step.integer('bits', 4) : 1;
    return g.op('Gather', [realRows(step, inputs, table.dims[0]!, table.dims[1]! * perByte), inputs.ids]);
  },

  // A table of embeddings that is tied to the output head is the head's packed weights, reshaped.
  Reshape: (step) => {
    const [packed, shape] = step.node.inputs.map((name) => step.g.known(name));
    const dims = shape && [...toFloats(shape).data];
    if (packed?.type !== 'uint8' || !dims?.every((size) => size > 0)) return undefined;
    step.attribute('allowzero');
    return step.constant('weights', { ...packed, dims });
  },
} satisfies Record<string, Lowering>;
