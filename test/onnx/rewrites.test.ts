import { describe, expect, it } from 'vitest';
import { GraphBuilder } from '../../src/onnx/builder.js';
import { differentiate, gradientOf } from '../../src/onnx/gradients/differentiate.js';
import { operandsOf, probeShapes } from '../../src/onnx/gradients/probe.js';
import { floats, longs, type Graph, type Node } from '../../src/onnx/graph.js';
import { lower } from '../../src/onnx/lowering/lower.js';
import { simplified } from '../../src/onnx/simplify.js';
import { withSizesAsOutputs } from '../../src/onnx/sizes.js';
import { withoutTransposedWeights } from '../../src/onnx/surgery.js';
import { runOnce } from './compare.js';

const MATRIX = floats([2, 3], Float32Array.of(1, 2, 3, 4, 5, 6));
const flag = (value: number) => ({ type: 'bool', dims: [1], data: Uint8Array.of(value) }) as const;
const operators = ({ nodes }: Graph) => nodes.map(({ op }) => op);

async function valuesOf(graph: Graph, feeds = {}): Promise<number[][]> {
  const outputs = await runOnce(graph, { x: MATRIX, ...feeds });
  return graph.outputs.map((name) => [...outputs.floats(name)]);
}

function start() {
  const g = new GraphBuilder();
  return { g, x: g.input('x', 'float32', ['rows', 'columns']) };
}

describe('a simplified graph', () => {
  it('computes once what is written twice', async () => {
    const { g, x } = start();
    const doubled = (name: string) => g.mul(x, g.constant(name, floats([], Float32Array.of(2))));
    const graph = simplified(g.build([g.add(doubled('one'), doubled('other'))]));
    expect(operators(graph)).toEqual(['Mul', 'Add']);
    expect(await valuesOf(graph)).toEqual([[4, 8, 12, 16, 20, 24]]);
  });

  it('keeps apart what only looks alike', () => {
    const { g, x } = start();
    const parts = [
      ...[Infinity, -Infinity].map((float) => g.op('LeakyRelu', [x], { alpha: { float } })),
      ...[0, 1].map(() => g.op('RandomNormalLike', [x])),
      ...[[1], [1, 1]].map((dims) => g.add(x, g.constant(`zero ${dims.join()}`, floats(dims)))),
    ];
    const graph = g.build([g.op('Sum', parts)]);
    expect(simplified(graph)).toEqual(graph);
  });

  it('keeps the values that are outputs, or that a branch reads', async () => {
    const { g, x } = start();
    const [first = '', output = '', read = ''] = [0, 1, 2].map(() => g.op('Neg', [x]));
    const branch = () => g.subgraph([], () => [read]);
    const chosen = g.op('If', [g.input('c', 'bool', [1])], { then_branch: branch(), else_branch: branch() });
    const graph = g.build([first, output, chosen]);
    expect(await valuesOf(simplified(graph), { c: flag(1) })).toEqual(await valuesOf(graph, { c: flag(1) }));
  });

  it.each([0, 1, -1, -2])('takes the size of axis %i in one node', async (axis) => {
    const { g, x } = start();
    const size = g.unsqueeze(g.op('Gather', [g.shape(x), g.constant('axis', longs([], [axis]))]), 0);
    const graph = simplified(g.build([size]));
    expect(operators(graph)).toEqual(['Shape']);
    expect(await valuesOf(graph)).toEqual([[MATRIX.dims.at(axis)]]);
  });
});

it('makes outputs of lists of sizes, and of nothing large', () => {
  const { g, x } = start();
  const shape = g.shape(x);
  const doubled = g.mul(shape, g.list(2));
  const y = g.add(g.op('ConstantOfShape', [doubled]), 1);
  expect(withSizesAsOutputs(g.build([g.op('Neg', [y])])).outputs.slice(1)).toEqual([shape, doubled]);
});

it('transposes no weight for a product, nor for its gradient', async () => {
  const { g, x } = start();
  const loss = g.matMul(x, g.transpose(g.constant('weight', MATRIX), [1, 0]));
  const both = await differentiate(g.build([loss]), { loss, withRespectTo: [x], probe: { x: MATRIX } });
  const graph = withoutTransposedWeights(both);
  expect(operators(graph)).not.toContain('Transpose');
  expect(await valuesOf(graph)).toEqual([
    [14, 32, 32, 77],
    [5, 7, 9, 5, 7, 9],
  ]);
});

it('differentiates alike when some shapes are known', async () => {
  const { g, x } = start();
  const hidden = g.op('Tanh', [x]);
  const loss = g.mul(hidden, g.sum(hidden, [1], true));
  const [graph, wanted] = [g.build([loss]), { loss, withRespectTo: [x], probe: { x: MATRIX } }];
  const known = { graph, dims: await probeShapes(graph, [x, hidden], wanted.probe) };
  const differentiated = await differentiate(graph, { ...wanted, known });
  expect(differentiated.outputs).toContain(gradientOf(x));
  expect(differentiated).toEqual(await differentiate(graph, wanted));
});

it('takes no known shape for a new value that has an old name', async () => {
  const graphOf = (axis: number) => {
    const { g, x } = start();
    return g.build([g.mul(x, g.sum(x, [axis], true))]);
  };
  const [earlier, graph] = [graphOf(0), graphOf(1)];
  const wanted = { loss: graph.outputs[0]!, withRespectTo: ['x'], probe: { x: MATRIX } };
  const known = { graph: earlier, dims: await probeShapes(earlier, operandsOf(earlier.nodes), wanted.probe) };
  expect(await differentiate(graph, { ...wanted, known })).toEqual(await differentiate(graph, wanted));
});

it('lowers branches that use one name for a constant and for a computed value', async () => {
  const { g, x } = start();
  const branch = (factor: Omit<Node, 'outputs'>) =>
    g.subgraph([], () => {
      g.append({ ...factor, outputs: ['factor'] });
      return [g.mul(x, 'factor')];
    });
  const chosen = g.op('If', [g.input('c', 'bool', [1])], {
    then_branch: branch({ op: 'Constant', inputs: [], attributes: { value_float: { float: 5 } } }),
    else_branch: branch({ op: 'Neg', inputs: [x], attributes: {} }),
  });
  const graph = lower(g.build([chosen]));
  expect(await valuesOf(graph, { c: flag(1) })).toEqual([[5, 10, 15, 20, 25, 30]]);
  expect(await valuesOf(graph, { c: flag(0) })).toEqual([[-1, -4, -9, -16, -25, -36]]);
});
