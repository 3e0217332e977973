// Builds a quantised model's float twin. Weights keep their rounding; activations lose theirs, whose slope is zero.
import { floats, TYPE_CODES } from '../../graph.js';
import { realValues, type Layout } from '../dequantize.js';
import type { Lowering, Step } from '../step.js';

const RANGES: Partial<Record<number, [number, number]>> = {
  [TYPE_CODES.uint8]: [0, 255],
  [TYPE_CODES.int8]: [-128, 127],
  [TYPE_CODES.uint16]: [0, 65535],
  [TYPE_CODES.int16]: [-32768, 32767],
};

const layoutOf = (step: Step): Layout => ({
  axis: step.integer('axis', 1),
  blockSize: step.integer('block_size'),
});

// The limits stay, because quantisers drop a Relu that they make redundant.
const quantizeLinear: Lowering = (step) => {
  const { g } = step;
  const { x, unit, zero } = step.inputs('x', 'unit', 'zero');
  const zeroType = g.known(zero)?.type;
  const limits = RANGES[step.integer('output_dtype') || TYPE_CODES[zeroType ?? 'uint8']];
  step.refuseIf(!limits || (zero && !zeroType), 'its output type');
  step.refuseIf(layoutOf(step).blockSize || g.known(unit)?.data.length !== 1, 'scales along an axis');
  return g.op('Clip', [step.plus(g.div(x, unit), zero && g.cast(zero, 'float32')), ...(limits ?? [])]);
};

const dequantizeLinear: Lowering = (step) => {
  const { g } = step;
  const { x, unit, zero } = step.inputs('x', 'unit', 'zero');
  const layout = layoutOf(step);
  step.attribute('output_dtype');
  // Rows of a quantised table become rows of a float one, which is where an attack mixes words.
  const source = g.producerOf(x);
  const [table = '', ids = ''] = source?.inputs ?? [];
  if (source?.op === 'Gather' && g.known(table) && g.known(unit)?.data.length === 1) {
    return g.op('Gather', [realValues(step, table, unit, zero), ids], source.attributes);
  }
  return realValues(step, x, unit, zero, layout);
};

export const QUANTIZED_LOWERINGS = {
  QuantizeLinear: quantizeLinear,
  DequantizeLinear: dequantizeLinear,
  'com.microsoft.QuantizeLinear': quantizeLinear,
  'com.microsoft.DequantizeLinear': dequantizeLinear,

  // A float is its own quantisation, with a unit of 1 and a zero of 0.
  DynamicQuantizeLinear: (step) => [
    step.inputs('x').x,
    step.constant('unit', floats([], Float32Array.of(1))),
    step.constant('zero', floats([])),
  ],

  MatMulInteger: (step) => {
    const { a, b, aZero, bZero } = step.inputs('a', 'b', 'aZero', 'bZero');
    return step.g.matMul(realValues(step, a, '', aZero, { axis: -2 }), realValues(step, b, '', bZero));
  },

  'com.microsoft.MatMulIntegerToFloat': (step) => {
    const { a, b, aUnit, bUnit, aZero, bZero, bias } = step.inputs(
      'a',
      'b',
      'aUnit',
      'bUnit',
      'aZero',
      'bZero',
      'bias',
    );
    return step.plus(
      step.g.matMul(realValues(step, a, aUnit, aZero), realValues(step, b, bUnit, bZero)),
      bias,
    );
  },

  'com.microsoft.DynamicQuantizeMatMul': (step) => {
    const { a, b, unit, zero, bias } = step.inputs('a', 'b', 'unit', 'zero', 'bias');
    return step.plus(step.g.matMul(a, realValues(step, b, unit, zero)), bias);
  },
} satisfies Record<string, Lowering>;
