import { expect, it } from 'vitest';
import { relativeError } from '../bench/figures.js';
import { Random } from '../src/core/random.js';
import { GraphBuilder } from '../src/onnx/builder.js';
import { floats, type Graph } from '../src/onnx/graph.js';
import { quantize } from '../src/onnx/quantize.js';
import { Session } from '../src/onnx/session.js';

it('rounds weights, and what is made of weights alone, but no product of two inputs', async () => {
  const random = new Random(0);
  const noise = (rows: number) =>
    floats(
      [rows, 128],
      new Float32Array(rows * 128).map(() => random.normal()),
    );
  const g = new GraphBuilder();
  const [x, weights] = [g.input('x', 'float32', ['rows', 128]), g.constant('weights', noise(128))];
  const there = g.matMul(g.matMul(x, weights), g.transpose(weights, [1, 0]));
  const exact = g.build([g.named('y', g.matMul(there, g.transpose(x, [1, 0])))]);
  const rounded = await quantize(exact);
  expect(rounded.nodes.map(({ op }) => op).filter((op) => op.endsWith('MatMul'))).toEqual([
    'com.microsoft.DynamicQuantizeMatMul',
    'com.microsoft.DynamicQuantizeMatMul',
    'MatMul',
  ]);

  const feeds = { x: noise(4) };
  const run = async (graph: Graph) => [...(await (await Session.open(graph)).run(feeds)).floats('y')];
  expect(relativeError(await run(rounded), await run(exact))).toBeLessThan(0.02);
});
