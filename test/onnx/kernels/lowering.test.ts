import { describe, expect, it } from 'vitest';
import { differentiate, gradientOf } from '../../../src/onnx/gradients/differentiate.js';
import { OPSET, zeros, type Attribute } from '../../../src/onnx/graph.js';
import { lower } from '../../../src/onnx/lowering/lower.js';
import type { LOWERINGS } from '../../../src/onnx/lowering/operators/index.js';
import { relativeError, runOnce } from '../compare.js';
import { ATTENTION_CASES } from './attention.js';
import { atOpset, Bench, node, type KernelCase } from './bench.js';
import { QUANTIZED_CASES } from './quantized.js';

const each = (...variants: Record<string, Attribute>[]) => variants;
const unary = (attributes = {}) => node((b) => [b.x(2, 3, 4)], attributes);
const withVector = node((b) => [b.x(2, 3, 4), b.w(4)], {});
const oldReduction = atOpset(
  11,
  node((b) => [b.op('Exp', [b.x(2, 3, 4)])], { axes: [0, -1], keepdims: 0 }),
);
const oldSoftmax = atOpset(11, unary(), unary({ axis: 2 }), unary({ axis: -1 }));
const epsilon = { epsilon: { float: 0.1 } };

const withSum = (operands: (b: Bench) => string[]): KernelCase => ({
  write: (b, op) => b.multiple(op, operands(b), 4, epsilon).toSpliced(1, 2),
});

const CASES: Record<keyof typeof LOWERINGS, KernelCase[]> = {
  ...ATTENTION_CASES,
  ...QUANTIZED_CASES,
  Identity: [unary()],
  Dropout: atOpset(11, unary({ ratio: { float: 0.5 } })),
  Concat: [node((b) => [b.x(2, 3), b.x(2, 1)], { axis: 1 })],
  Cast: [{ write: (b) => b.cast(b.cast(b.x(2, 3), 'float16'), 'float32'), tolerance: 1e-3 }],
  Constant: each(
    { value_float: { float: 2 } },
    { value_floats: { floats: [1, 2] } },
    { value_int: 3 },
    { value_ints: [3, 4] },
  )
    .map((attributes) => node(() => [], attributes))
    .concat({
      write(b) {
        const branch = (float: number) =>
          b.subgraph([], () => {
            b.append({
              op: 'Constant',
              inputs: [],
              outputs: ['own'],
              attributes: { value_float: { float } },
            });
            return ['own'];
          });
        return b.op('If', [b.cast(b.whole('int32', [], 1), 'bool')], {
          then_branch: branch(1),
          else_branch: branch(2),
        });
      },
    }),
  ConstantOfShape: [
    node((b) => [b.list(2)], { value: { ...zeros('float16', [1]), data: Uint16Array.of(0xc248) } }),
  ],
  Softmax: oldSoftmax,
  LogSoftmax: oldSoftmax,
  Hardmax: oldSoftmax,
  Split: atOpset(
    11,
    ...each({ axis: 2 }, { axis: 1, split: [1, 2] }).map((attributes): KernelCase => ({
      write: (b, op) => b.multiple(op, [b.x(2, 3, 4)], 2, attributes),
    })),
  ),
  Squeeze: atOpset(
    11,
    node((b) => [b.x(1, 3, 1)], { axes: [2] }),
  ),
  Unsqueeze: atOpset(11, unary({ axes: [0, 2] })),
  ReduceL1: oldReduction,
  ReduceL2: oldReduction,
  ReduceLogSum: oldReduction,
  ReduceLogSumExp: oldReduction,
  ReduceMax: oldReduction,
  ReduceMean: oldReduction,
  ReduceMin: oldReduction,
  ReduceProd: oldReduction,
  ReduceSum: oldReduction,
  ReduceSumSquare: oldReduction,

  Gelu: atOpset(20, unary(), unary({ approximate: 'tanh' })),
  Swish: atOpset(24, unary(), unary({ alpha: { float: 2 } })),
  'com.microsoft.Gelu': [unary()],
  'com.microsoft.BiasGelu': [withVector],
  'com.microsoft.FastGelu': [unary(), withVector],
  'com.microsoft.QuickGelu': [unary(), unary({ alpha: { float: 1 } })],
  'com.microsoft.FusedMatMul': [
    node((b) => [b.x(2, 3, 4), b.w(5, 4)], { transB: 1, alpha: { float: 0.5 } }),
    node((b) => [b.x(2, 2, 4, 3), b.x(2, 2, 4, 5)], { transA: 1 }),
  ],

  RMSNormalization: atOpset(23, withVector),
  SimplifiedLayerNormalization: [node((b) => [b.x(2, 3, 4), b.w(4)], epsilon)],
  'com.microsoft.SkipLayerNormalization': [
    node((b) => [b.x(2, 3, 4), b.x(3, 4), b.w(4)]),
    withSum((b) => [b.x(2, 3, 4), b.x(2, 3, 4), b.w(4), b.w(4), b.w(4)]),
  ],
  'com.microsoft.SkipSimplifiedLayerNormalization': [
    withSum((b) => [b.x(2, 3, 4), b.x(2, 3, 4), b.w(4), b.w(4)]),
  ],
  'com.microsoft.EmbedLayerNormalization': [
    {
      write: (b, op) =>
        b.multiple(op, [b.ids('int32'), '', b.w(4, 6), b.w(5, 6), '', b.w(6), b.w(6), b.mask('int32')], 2),
    },
    {
      write: (b, op) => {
        const operands = [b.ids('int32'), b.mask('int32'), b.w(4, 6), b.w(5, 6), b.w(2, 6), b.w(6), b.w(6)];
        return b.multiple(op, [...operands, b.mask('int32'), b.ids('int32')], 3, epsilon);
      },
    },
  ],
  'com.microsoft.QEmbedLayerNormalization': [
    {
      write: (b, op) => {
        const weights = [[4, 6], [5, 6], [2, 6], [6], [6]].map((dims) => b.q('uint8', ...dims));
        const scales = [...weights.map(() => b.units()), ...weights.map(() => b.q('uint8'))];
        return b.multiple(op, [b.ids('int32'), b.mask('int32'), ...weights, b.mask('int32'), ...scales], 2);
      },
    },
  ],
};

const named = Object.entries(CASES).flatMap(([op, cases]) =>
  cases.map((sample, i) => [op, i + 1, sample] as const),
);

describe('each lowering gives what the runtime’s kernel gives', () => {
  it.each(named)('%s, case %i', async (op, _, { write, opset = OPSET, tolerance = 1e-5 }) => {
    const b = new Bench();
    const graph = { ...b.build([write(b, op)].flat()), opset };
    const lowered = lower(graph);
    const [expected, actual] = [await runOnce(graph, b.feeds), await runOnce(lowered, b.feeds)];
    for (const name of graph.outputs) {
      expect(actual.tensor(name).dims).toEqual(expected.tensor(name).dims);
      expect(relativeError(actual.floats(name), expected.floats(name))).toBeLessThan(tolerance);
    }

    // The reductions are only rewritten for the opset, and few have a rule.
    const withRespectTo = lowered.inputs.filter(({ type }) => type === 'float32').map(({ name }) => name);
    if (op.startsWith('Reduce') || !withRespectTo.length) return;
    const backward = await differentiate(lowered, { loss: graph.outputs[0]!, withRespectTo, probe: b.feeds });
    const gradients = await runOnce(backward, b.feeds);
    for (const name of withRespectTo) {
      expect(gradients.tensor(gradientOf(name)).dims).toEqual(b.feeds[name]!.dims);
      expect(gradients.floats(gradientOf(name)).every(Number.isFinite)).toBe(true);
    }
  });
});
