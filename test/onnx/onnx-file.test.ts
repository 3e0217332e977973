import { create, fromBinary, toBinary } from '@bufbuild/protobuf';
import fc from 'fast-check';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ModelProtoSchema, TensorProtoSchema, type GraphProto, type TensorProto } from 'onnx-buf';
import { afterAll, expect, it } from 'vitest';
import { GraphBuilder } from '../../src/onnx/builder.js';
import { encodeGraph, placedAt } from '../../src/onnx/encode.js';
import { bytesOf, floats } from '../../src/onnx/graph.js';
import { OnnxFile } from '../../src/onnx/onnx-file.js';
import { Session } from '../../src/onnx/session.js';

const folder = mkdtempSync(join(tmpdir(), 'misnomer-'));
afterAll(() => rmSync(folder, { recursive: true }));

const SIZE = 20_000;
const [A, B] = [1, 3].map((step) =>
  floats(
    [SIZE],
    new Float32Array(SIZE).map((_, i) => i * step),
  ),
);
const X = { x: floats([], Float32Array.of(2)) };
const EXPECTED = new Float32Array(SIZE).map((_, i) => 5 * i);

/** a x + b */
function bytesWith(change: (a: TensorProto, graph: GraphProto) => unknown = () => undefined): Uint8Array {
  const g = new GraphBuilder();
  const y = g.add(g.mul(g.constant('a', A!), g.input('x', 'float32', [])), g.constant('b', B!));
  const model = fromBinary(ModelProtoSchema, encodeGraph(g.build([g.named('y', y)])));
  change(model.graph!.initializer[0]!, model.graph!);
  return toBinary(ModelProtoSchema, model);
}

function saved(bytes: Uint8Array, name = 'model.onnx'): string {
  writeFileSync(join(folder, name), bytes);
  return join(folder, name);
}

async function runShared(path: string) {
  const session = await Session.openShared(new OnnxFile(path), { threads: 1 });
  return session.run(X).finally(() => session.close());
}

function rewrite(
  a: TensorProto,
  graph: GraphProto,
  fields: Partial<TensorProto> | ReturnType<typeof placedAt>,
) {
  const { name, dims, dataType } = a;
  graph.initializer[0] = create(TensorProtoSchema, { name, dims, dataType, ...(fields as object) });
}

it.each<[string, Parameters<typeof bytesWith>[0]]>([
  ['as raw data', undefined],
  ['as a list of floats', (a, graph) => rewrite(a, graph, { floatData: [...A!.data] })],
  ['that were once external', (a) => Object.assign(a, { dataLocation: 0 })],
  ['that nothing reads', (a, graph) => graph.initializer.push({ ...a, name: 'unused' })],
  [
    'of which some lie beside it',
    (a, graph) => {
      saved(bytesOf(A!), 'data');
      rewrite(a, graph, placedAt('data'));
    },
  ],
])('runs and reads a file with large weights %s', async (_, change) => {
  const path = saved(bytesWith(change));
  expect((await runShared(path)).floats('y')).toEqual(EXPECTED);
  const { constants } = new OnnxFile(path).graph();
  expect([constants.get('a'), constants.get('b')]).toEqual([A, B]);
});

it('gives the runtime and the graph the same memory', async () => {
  const file = new OnnxFile(saved(bytesWith()));
  const session = await Session.openShared(file, { threads: 1 });
  (file.graph().constants.get('a')!.data as Float32Array)[0] = 21;
  expect((await session.run(X)).floats('y')[0]).toBe(42);
  await session.close();
});

it('says that a file is cut short, wherever it ends', async () => {
  const bytes = bytesWith();
  const ends = fc.oneof(
    fc.nat(200),
    fc.nat(bytes.length - 1),
    fc.integer({ min: bytes.length - 100, max: bytes.length - 1 }),
  );
  await fc.assert(
    fc.asyncProperty(ends, async (end) => {
      await expect(runShared(saved(bytes.subarray(0, end)))).rejects.toThrow('model.onnx is cut short');
    }),
    { seed: 1, numRuns: 60 },
  );
});
