import { fromBinary, toBinary } from '@bufbuild/protobuf';
import { copyFile, mkdir, mkdtemp, readFile, rm, symlink, truncate, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ModelProtoSchema } from 'onnx-buf';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { GraphBuilder } from '../../src/onnx/builder.js';
import { emptyCache } from '../../src/onnx/cache-ports.js';
import { decodeGraph } from '../../src/onnx/decode.js';
import { encodeApart, encodeGraph } from '../../src/onnx/encode.js';
import { floats } from '../../src/onnx/graph.js';
import { lower } from '../../src/onnx/lowering/lower.js';
import { readGraph } from '../../src/onnx/onnx-file.js';
import { Session } from '../../src/onnx/session.js';
import { textFeeds } from './against-pytorch.js';
import { runOnce } from './compare.js';

const MODEL = join(import.meta.dirname, '../fixtures/exports/llama/onnx/model_genai.onnx');
const DATA = 'model_genai.onnx_data';

describe('external data', () => {
  let root: string, model: string, data: string;
  beforeEach(async () => {
    root = await mkdtemp(join(tmpdir(), 'misnomer-'));
    await mkdir(join(root, 'model'));
    [model, data] = [join(root, 'model/model.onnx'), join(root, 'model', DATA)];
  });
  afterEach(() => rm(root, { recursive: true }));

  it('is read through the links of the hub’s cache', async () => {
    await mkdir(join(root, 'blobs'));
    await copyFile(MODEL, join(root, 'blobs/a'));
    await copyFile(`${MODEL}_data`, join(root, 'blobs/b'));
    await symlink('../blobs/a', model);
    await symlink('../blobs/b', data);
    const feeds = textFeeds([[5, 6, 7]]);
    const session = await Session.openFile(model, { threads: 1 });
    const cache = emptyCache(session.inputs, 1);
    const expected = await session.run({ ...feeds, ...cache }, ['logits']);
    const actual = await runOnce(readGraph(model), { ...feeds, ...cache });
    expect(actual.floats('logits')).toEqual(expected.floats('logits'));
  });

  it('may not lie outside the folder, by its name', async () => {
    const outside = `../${DATA.slice(3)}`;
    await writeFile(model, (await readFile(MODEL, 'latin1')).replaceAll(DATA, outside), 'latin1');
    await copyFile(`${MODEL}_data`, join(root, 'model', outside));
    expect(() => readGraph(model)).toThrow('outside its folder');
    await expect(Session.openFile(model)).rejects.toThrow(/escapes/);
  });

  it('may not lie outside the folder, by a link', async () => {
    await copyFile(MODEL, model);
    await symlink(`${MODEL}_data`, data);
    expect(() => readGraph(model)).toThrow('outside its folder');
    await expect(Session.openFile(model)).rejects.toThrow(/escapes/);
  });

  it('is named when it is missing or cut short', async () => {
    await copyFile(MODEL, model);
    expect(() => readGraph(model)).toThrow(DATA);
    await copyFile(`${MODEL}_data`, data);
    await truncate(data, 1000);
    expect(() => readGraph(model)).toThrow(`${DATA}, are cut short`);
  });
});

it('hands the runtime a large constant outside the protobuf, even a part of a larger array', async () => {
  const g = new GraphBuilder();
  const numbers = new Float32Array(50_000).map((_, i) => i).subarray(10_000);
  const graph = g.build([g.add(g.input('x', 'float32', []), g.constant('large', floats([40_000], numbers)))]);
  expect(encodeApart(graph).bytes.length).toBeLessThan(1000);
  expect((await runOnce(graph, { x: floats([]) })).floats(graph.outputs[0]!)).toEqual(numbers);
});

it('keeps a slice that ends at the largest int64', async () => {
  const g = new GraphBuilder();
  const end = g.op('Constant', [], { value_ints: [123_456_789] });
  const bytes = encodeGraph(g.build([g.op('Slice', [g.input('x', 'float32', ['n']), g.list(1), end])]));
  const model = fromBinary(ModelProtoSchema, bytes);
  model.graph!.node[0]!.attribute[0]!.ints = [2n ** 63n - 1n];
  const graph = lower(decodeGraph(toBinary(ModelProtoSchema, model)));
  const outputs = await runOnce(graph, { x: floats([3], Float32Array.of(1, 2, 3)) });
  expect([...outputs.floats(graph.outputs[0]!)]).toEqual([2, 3]);
});

it('takes and gives 16-bit floats', async () => {
  const g = new GraphBuilder();
  const graph = g.build([g.named('y', g.input('x', 'float16', ['n']))]);
  const data = Uint16Array.of(0x3c00, 0xc100, 0x0001, 0x7c00);
  const outputs = await runOnce(graph, { x: { type: 'float16', dims: [4], data } });
  expect([...outputs.floats('y')]).toEqual([1, -2.5, 2 ** -24, Infinity]);
});

it('gives an empty cache the head size that a file leaves open', () => {
  const past = {
    name: 'past_key_values.0.key',
    type: 'float32',
    dims: ['batch_size', 2, 'past_sequence_length', 'kv_cache_dim'],
  } as const;
  expect(emptyCache([past], 3, 16)[past.name]!.dims).toEqual([3, 2, 0, 16]);
});
