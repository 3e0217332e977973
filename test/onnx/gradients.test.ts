import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random.js';
import { GraphBuilder } from '../../src/onnx/builder.js';
import { decodeGraph, encodeGraph } from '../../src/onnx/codec.js';
import { differentiate, gradientOf } from '../../src/onnx/gradients/differentiate.js';
import type { RULES } from '../../src/onnx/gradients/rules/index.js';
import { floats, integers, type Graph, type Tensor } from '../../src/onnx/graph.js';
import { Session } from '../../src/onnx/session.js';

/** The dimensions of each input, where `n` varies between the probe and the run, and the expression to check. */
type Dims = (number | 'n')[];
type Case = [Dims[], (g: GraphBuilder, ...inputs: string[]) => string];

const unary = (op: string): Case[] => [[[['n', 3]], (g, x) => g.op(op, [x])]];
const positive = (g: GraphBuilder, x: string) => g.add(g.mul(x, x), 0.5);
const withShapes = (shapes: Dims[][], expression: Case[1]): Case[] =>
  shapes.map((dims) => [dims, expression]);
const indices = (g: GraphBuilder, dims: number[], ...values: number[]) =>
  g.constant('indices', integers(dims, Int32Array.from(values)));

const BROADCASTS: Dims[][] = [
  [
    ['n', 3],
    ['n', 3],
  ],
  [[2, 'n', 3], [3]],
  [
    ['n', 1],
    [2, 1, 3],
  ],
  [[], ['n', 2]],
];

const CASES: Record<keyof typeof RULES, Case[]> = {
  Identity: unary('Identity'),
  Neg: unary('Neg'),
  Abs: unary('Abs'),
  Softplus: unary('Softplus'),
  Trilu: [...unary('Trilu'), [[['n', 3]], (g, x) => g.op('Trilu', [x, g.reshape(g.list(1))], { upper: 0 })]],
  Reciprocal: [[[['n']], (g, x) => g.op('Reciprocal', [positive(g, x)])]],
  CastLike: [
    [[['n'], [2]], (g, x, like) => g.op('CastLike', [x, like])],
    [[['n']], (g, x) => g.cast(g.op('CastLike', [g.mul(x, 0.5), g.list(0)]), 'float32')],
  ],
  Sum: withShapes(BROADCASTS, (g, a, b) => g.op('Sum', [a, b, a])),
  // The bounds are kept near zero, and so away from the other operand.
  Min: withShapes(BROADCASTS, (g, a, b) => g.op('Min', [a, g.mul(b, 0.05), a])),
  Max: withShapes(BROADCASTS, (g, a, b) => g.op('Max', [a, g.mul(b, 0.05)])),
  Clip: [
    [[['n', 3], []], (g, x, low) => g.op('Clip', [x, g.mul(low, 0.05)])],
    [[['n', 3], []], (g, x, high) => g.op('Clip', [x, -2, g.mul(high, 0.05)])],
    // The bounds cross.
    [
      [['n', 3], [], []],
      (g, x, low, high) => g.op('Clip', [x, g.add(g.mul(low, 0.1), 2), g.mul(high, 0.05)]),
    ],
  ],
  Exp: unary('Exp'),
  Relu: unary('Relu'),
  Sigmoid: unary('Sigmoid'),
  Tanh: unary('Tanh'),
  Erf: unary('Erf'),
  Cast: [[[['n']], (g, x) => g.cast(x, 'float32')]],
  Log: [[[['n']], (g, x) => g.op('Log', [positive(g, x)])]],
  Sqrt: [[[['n']], (g, x) => g.op('Sqrt', [positive(g, x)])]],
  Add: withShapes(BROADCASTS, (g, a, b) => g.add(a, b)),
  Sub: withShapes(BROADCASTS, (g, a, b) => g.sub(a, b)),
  Mul: withShapes(BROADCASTS, (g, a, b) => g.mul(a, b)),
  Div: withShapes(BROADCASTS, (g, a, b) => g.div(a, positive(g, b))),
  Pow: [
    ...withShapes(BROADCASTS, (g, a, b) => g.op('Pow', [positive(g, a), b])),
    [[['n', 2]], (g, x) => g.op('Pow', [x, g.list(3)])],
    [[['n', 2]], (g, x) => g.op('Pow', [x, 2])],
  ],
  Where: withShapes(BROADCASTS, (g, a, b) => g.op('Where', [g.op('Greater', [a, 0]), a, b])),
  MatMul: withShapes(
    [
      [
        ['n', 3],
        [3, 2],
      ],
      [
        [2, 'n', 3],
        [3, 2],
      ],
      [
        [2, 'n', 3],
        [2, 3, 'n'],
      ],
      [
        ['n', 3],
        [2, 3, 2],
      ],
      [
        [2, 1, 'n', 3],
        [3, 3, 2],
      ],
      [[3], [2, 3, 'n']],
      [[3], [3, 'n']],
      [[2, 'n', 3], [3]],
      [['n'], ['n']],
    ],
    (g, a, b) => g.matMul(a, b),
  ),
  Gemm: [0, 1].flatMap((transA) =>
    [0, 1].map((transB): Case => [
      [transA ? [3, 'n'] : ['n', 3], transB ? [2, 3] : [3, 2], [2]],
      (g, ...inputs) => g.op('Gemm', inputs, { transA, transB, alpha: { float: 0.5 }, beta: { float: 2 } }),
    ]),
  ),
  ReduceSum: [
    [[[2, 'n', 3]], (g, x) => g.sum(x, [0, -1], false)],
    [[[2, 'n', 3]], (g, x) => g.sum(x, [1], true)],
    [[[2, 'n']], (g, x) => g.sum(x, [], false)],
    [[[2, 'n']], (g, x) => g.op('ReduceSum', [x, g.list()], { keepdims: 0 })],
    [[[2, 'n']], (g, x) => g.op('ReduceSum', [x, g.list()], { keepdims: 0, noop_with_empty_axes: 1 })],
  ],
  ReduceMean: [
    [[[2, 'n']], (g, x) => g.op('ReduceMean', [x, g.list(-1)])],
    [[['n', 3]], (g, x) => g.op('ReduceMean', [x, g.list(0)], { keepdims: 0 })],
  ],
  ReduceL2: [
    [[['n', 3]], (g, x) => g.op('ReduceL2', [x, g.list(-1)])],
    [[['n', 3]], (g, x) => g.op('ReduceL2', [g.op('Relu', [x]), g.list(0)], { keepdims: 0 })],
  ],
  ReduceMax: [
    [[[2, 'n']], (g, x) => g.op('ReduceMax', [x, g.list(0)])],
    [[['n', 2]], (g, x) => g.op('ReduceMax', [g.concat([x, x], 1), g.list(1)], { keepdims: 0 })],
  ],
  ReduceMin: [[[[2, 'n', 1]], (g, x) => g.op('ReduceMin', [x, g.list(-1, 0)], { keepdims: 0 })]],
  Softmax: [
    ...unary('Softmax'),
    [[['n', 3]], (g, x) => g.op('Softmax', [x], { axis: 0 })],
    // A row that is masked whole, as PyTorch exports attention.
    [
      [['n', 2, 3]],
      (g, x) => {
        const y = g.op('Softmax', [
          g.add(x, g.constant('mask', floats([2, 1], Float32Array.of(0, -Infinity)))),
        ]);
        return g.op('Where', [g.op('IsNaN', [y]), 0, y]);
      },
    ],
  ],
  LogSoftmax: [...unary('LogSoftmax'), [[[3, 'n']], (g, x) => g.op('LogSoftmax', [x], { axis: -2 })]],
  LayerNormalization: [
    [[[2, 'n', 5], [5], [5]], (g, ...inputs) => g.op('LayerNormalization', inputs)],
    [
      [
        ['n', 2, 3],
        [2, 3],
      ],
      (g, ...inputs) => g.op('LayerNormalization', inputs, { axis: 1, epsilon: { float: 0.1 } }),
    ],
  ],
  Reshape: [[[['n', 6]], (g, x) => g.reshape(x, 0, 2, 3)]],
  Flatten: [[[[2, 'n', 3]], (g, x) => g.op('Flatten', [x])]],
  Squeeze: [[[['n', 1]], (g, x) => g.op('Squeeze', [x, g.list(1)])]],
  Unsqueeze: [[[['n']], (g, x) => g.unsqueeze(x, 0, 2)]],
  Expand: [[[['n', 1]], (g, x) => g.op('Expand', [x, g.list(2, 1, 3)])]],
  Transpose: [...unary('Transpose'), [[[2, 'n', 4]], (g, x) => g.transpose(x, [1, 2, 0])]],
  Tile: [[[['n', 2]], (g, x) => g.op('Tile', [x, g.list(2, 3)])]],
  GatherND: [
    [
      [[2, 3, 'n']],
      (g, x) => g.op('GatherND', [x, g.reshape(g.list(2, 2, 0, -1), 2, 2, 1)], { batch_dims: 1 }),
    ],
  ],
  Slice: [
    [[[2, 'n']], (g, x) => g.op('Slice', [x, g.list(-2), g.list(99), g.list(-1), g.list(1)])],
    [[['n', 2]], (g, x) => g.op('Slice', [x, g.list(1), g.list(-1), g.list(0)])],
    [[['n', 5]], (g, x) => g.op('Slice', [x, g.list(1), g.list(-1), g.list(1)])],
    [[[5, 'n']], (g, x) => g.op('Slice', [x, g.list(4), g.list(0), g.list(0), g.list(-2)])],
    [[[3, 'n']], (g, x) => g.op('Slice', [x, g.list(-9), g.list(2), g.list(-2)])],
    [[[3, 'n']], (g, x) => g.op('Slice', [x, g.list(2), g.list(1), g.list(0)])],
    [[[3, 'n']], (g, x) => g.op('Slice', [x, g.list(1, 0), g.list(9, 2)])],
    [[[3, 'n']], (g, x) => g.op('Slice', [x, g.list(-1, 9), g.list(-9, -9), g.list(-1, 0), g.list(-1, -2)])],
  ],
  Concat: [
    [
      [
        [2, 'n'],
        [2, 1],
      ],
      (g, a, b) => g.op('Concat', [a, b, a], { axis: -1 }),
    ],
  ],
  Split: [
    [
      [['n', 6]],
      (g, x) => {
        const [, middle, last] = g.multiple('Split', [x], 3, { axis: 1, num_outputs: 3 });
        return g.mul(middle!, last!);
      },
    ],
  ],
  Gather: [
    [[[4, 'n']], (g, x) => g.op('Gather', [x, indices(g, [2, 2], 3, 0, 3, -1)])],
    [[[4]], (g, x) => g.op('Gather', [x, indices(g, [], 2)])],
    [[['n', 4]], (g, x) => g.op('Gather', [x, indices(g, [3], 1, 1, 2)], { axis: 1 })],
    [[[3, 'n']], (g, x) => g.op('Gather', [x, g.list(-1, 2, 0)], { axis: -2 })],
    [[['n', 3, 2]], (g, x) => g.op('Gather', [x, indices(g, [], -1)], { axis: -2 })],
  ],
  LSTM: [
    [
      [
        ['n', 2, 3],
        [1, 8, 3],
        [1, 8, 2],
      ],
      (g, ...inputs) => g.op('LSTM', inputs, { hidden_size: 2 }),
    ],
    [
      [
        [3, 2, 2],
        [1, 8, 2],
        [1, 8, 2],
      ],
      (g, ...inputs) =>
        g.op('LSTM', [...inputs, '', indices(g, [2], 1, 3)], { hidden_size: 2, direction: 'reverse' }),
    ],
    // Both directions, with biases, starting states, a padded sequence, and a loss on all three outputs.
    [
      [
        [3, 2, 2],
        [2, 8, 2],
        [2, 8, 2],
        [2, 16],
        [2, 2, 2],
        [2, 2, 2],
      ],
      (g, ...inputs) => {
        const operands = inputs.toSpliced(4, 0, indices(g, [2], 3, 2));
        const outputs = g.multiple('LSTM', operands, 3, { hidden_size: 2, direction: 'bidirectional' });
        return outputs.reduce((total, output) => g.add(total, output));
      },
    ],
  ],
  GatherElements: [
    [[[2, 3]], (g, x) => g.op('GatherElements', [x, indices(g, [2, 2], 0, 0, 2, 1)], { axis: 1 })],
    [[[3, 3]], (g, x) => g.op('GatherElements', [x, indices(g, [2, 2], -1, 0, 2, -3)])],
  ],
};

function randomFeeds(graph: Graph, n: number): Record<string, Tensor<'float32'>> {
  const random = new Random(n);
  return Object.fromEntries(
    graph.inputs.map(({ name, dims }) => {
      const tensor = floats(dims.map((dim) => (typeof dim === 'number' ? dim : n)));
      // Away from zero, where Relu and Where have no derivative.
      tensor.data.set(tensor.data.map(() => random.pick([-1, 1]) * (0.1 + random.uniform())));
      return [name, tensor];
    }),
  );
}

async function expectFiniteDifferences([shapes, expression]: Case, n: number) {
  const g = new GraphBuilder();
  const inputs = shapes.map((dims, i) => g.input(`x${i}`, 'float32', dims));
  // The curve gives each element its own weight, so that a misplaced gradient shows.
  const y = expression(g, ...inputs);
  const forward = g.build([g.named('loss', g.sum(g.op('Tanh', [g.add(g.mul(y, 0.5), 0.3)]), [], false))]);
  const backward = await differentiate(forward, {
    loss: 'loss',
    withRespectTo: inputs,
    probe: randomFeeds(forward, 2),
  });

  const session = await Session.open(backward, { threads: 1 });
  const feeds = randomFeeds(forward, n);
  const outputs = await session.run(feeds);
  const STEP = 0.005;
  for (const [name, { data, dims }] of Object.entries(feeds)) {
    expect(outputs.tensor(gradientOf(name)).dims).toEqual(dims);
    for (const [i, value] of data.entries()) {
      const lossAt = async (shifted: number) => {
        data[i] = shifted;
        return (await session.run(feeds)).floats('loss')[0]!;
      };
      const slope = ((await lossAt(value + STEP)) - (await lossAt(value - STEP))) / (2 * STEP);
      data[i] = value;
      expect(Math.abs(outputs.floats(gradientOf(name))[i]! - slope)).toBeLessThan(2e-3);
    }
  }
  await session.close();
}

describe('each rule agrees with finite differences, at sizes other than the probe’s', () => {
  it.each(Object.entries(CASES))('%s', async (_, cases) => {
    for (const sample of cases) for (const n of [1, 4]) await expectFiniteDifferences(sample, n);
  });
});

describe('differentiate', () => {
  const probe = { x: floats([2], Float32Array.of(1, 2)) };

  it('gives the gradient of a weight in a graph read from a file', async () => {
    const g = new GraphBuilder();
    const weight = g.constant('weight', floats([2], Float32Array.of(3, -1)));
    const product = g.mul(g.input('x', 'float32', ['n']), weight);
    const graph = decodeGraph(encodeGraph(g.build([g.named('loss', g.mul(product, product))])));

    const session = await Session.open(
      await differentiate(graph, { loss: 'loss', withRespectTo: [weight], probe }),
    );
    expect([...(await session.run(probe)).floats(gradientOf(weight))]).toEqual([6, -8]);
  });

  it('names an operator that has no rule, but only if the gradient has to pass it', async () => {
    const g = new GraphBuilder();
    const [x, weight] = [g.input('x', 'float32', ['n']), g.constant('weight', floats([2]))];
    const graph = g.build([g.named('loss', g.mul(g.op('Cos', [x]), weight))]);

    await expect(differentiate(graph, { loss: 'loss', withRespectTo: [x], probe })).rejects.toThrow(
      'operator Cos',
    );
    const { outputs } = await differentiate(graph, { loss: 'loss', withRespectTo: [weight], probe });
    expect(outputs).toEqual(['loss', gradientOf(weight)]);
  });
});
