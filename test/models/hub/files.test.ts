import { cp, readFile, rm, truncate, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { attack, landscape } from '../../../src/attack/index.js';
import { InputError, ModelError } from '../../../src/core/errors.js';
import { GraphBuilder } from '../../../src/onnx/builder.js';
import { encodeGraph } from '../../../src/onnx/codec.js';
import { readGraph } from '../../../src/onnx/onnx-file.js';
import { copyOf, exported, manifest, open, python, REVIEW, SOURCE } from './exports.js';

async function refusal(name: string, options = {}): Promise<string> {
  const error: unknown = await open(name, options).catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return (error as Error).message;
}

it("reads optimum's flat layout as it does onnx/", async () => {
  const folder = await copyOf('t5');
  await cp(join(folder, 'onnx'), folder, { recursive: true });
  await rm(join(folder, 'onnx'), { recursive: true });
  const [flat, nested] = [await open(folder, REVIEW), await open(exported('t5'), REVIEW)];
  expect(await flat.predict([python(SOURCE)])).toEqual(await nested.predict([python(SOURCE)]));
});

it('asks which file is meant where none is the usual one', async () => {
  const folder = await copyOf('distilbert');
  await rm(join(folder, 'onnx/model.onnx'));
  const [, suggested] = (await refusal(folder)).split('as in ');
  expect((await open(suggested!)).task).toBe('classify');
});

it('gives the export command where there is no ONNX file', async () => {
  const folder = await copyOf('gpt2');
  await rm(join(folder, 'onnx'), { recursive: true });
  expect(await refusal(folder)).toContain(
    `optimum-cli export onnx --model '${folder}' --task text-generation-with-past`,
  );
});

it('gives the manifest to write where the task is unclear', async () => {
  const folder = await copyOf('distilbert', { architectures: ['Detector'] });
  await writeFile(join(folder, 'model.json'), /\{.*\}/.exec(await refusal(folder))![0]);
  expect((await open('model.json', { cwd: folder })).facts).toMatchObject({ Labels: 'safe, vulnerable' });
});

it("takes settings from the model's own misnomer.json, and options over those", async () => {
  const folder = await copyOf('gpt2');
  await writeFile(
    join(folder, 'misnomer.json'),
    `\uFEFF${JSON.stringify({ formatVersion: 1, ...REVIEW })}\r\n`,
  );
  expect((await open(folder)).normalize('YES')).toBe('yes');
  expect((await open(folder, { labels: ['good', 'bad'] })).facts).toMatchObject({ Labels: 'good, bad' });
});

it.each([
  ['gpt2', { formatVersion: 2 }, /formatVersion/],
  ['gpt2', { promt: '{code}' }, /promt/],
  ['gpt2', { model: 'cmd:echo' }, /cmd:echo: no such file/],
  ['gpt2', { labels: ['yes', 'no'] }, /labels need a prompt/],
  ['gpt2', { ...REVIEW, labels: ['a', 'a b'] }, /do not tell the labels/],
  ['gpt2', { prompt: 'no function' }, /\{code\}/],
  ['gpt2', { prompt: `${'q '.repeat(600)}{code}` }, /too few for code/],
  ['gpt2', { query: 'x' }, /takes no query/],
  ['distilbert', { labels: ['a', 'b', 'c'] }, /has 2 labels/],
  ['distilbert', { labels: ['vulnerable', 'safe'] }, /in the order safe, vulnerable/],
])('refuses %s with %j', async (fixture, settings, message) => {
  expect(await refusal(await manifest(fixture, settings))).toMatch(message);
});

it.each([
  ['model_genai.onnx', 0, /model_genai.onnx is cut short, or is no ONNX file/],
  ['model_genai.onnx', 3000, /model_genai.onnx is cut short, or is no ONNX file/],
  ['model_genai.onnx_data', 100_000, /weights beside .*model_genai.onnx are cut short/],
])('names %s when it ends after %i bytes', async (file, length, message) => {
  const folder = await copyOf('llama');
  await truncate(join(folder, 'onnx', file), length);
  const opening = open(join(folder, 'onnx/model_genai.onnx'));
  await expect(opening).rejects.toThrow(ModelError);
  await expect(opening).rejects.toThrow(message);
});

it('names an operator that has no gradient rule, and attacks by queries', async () => {
  const folder = await copyOf('distilbert');
  const path = join(folder, 'onnx/model.onnx');
  const graph = readGraph(path);
  const nodes = graph.nodes.map((node) => (node.op === 'Relu' ? { ...node, op: 'Atan' } : node));
  await writeFile(path, encodeGraph({ ...graph, nodes }));

  const model = await open(folder);
  const file = { path: 'f.py', text: SOURCE };
  // It has no use for the backward pass, so it never meets the operator.
  expect((await attack(file, model, { budget: 10, method: 'black-box' })).note).toBeUndefined();
  await expect(landscape(file, model).next()).rejects.toThrow(/has no gradients/);
  const { note, queries } = await attack(file, model, { budget: 10 });
  expect(model.gradients).toBeUndefined();
  expect(note).toMatch(/by queries.*Atan/);
  expect(queries).toBeGreaterThan(0);
});

it('attacks by queries a graph that runs on one text only', async () => {
  const folder = await copyOf('distilbert');
  const path = join(folder, 'onnx/model.onnx');
  const g = new GraphBuilder(readGraph(path));
  await writeFile(path, encodeGraph(g.build([g.named('one row', g.reshape('logits', 1, 2))])));
  await writeFile(join(folder, 'misnomer.json'), JSON.stringify({ formatVersion: 1, task: 'classify' }));
  const { note, queries } = await attack({ path: 'f.py', text: SOURCE }, await open(folder), { budget: 10 });
  expect(note).toMatch(/by queries/);
  expect(queries).toBeGreaterThan(0);
});

it('gives no gradients from a twin that scores otherwise than the files', async () => {
  const folder = await copyOf('distilbert');
  const path = join(folder, 'onnx/model.onnx');
  const g = new GraphBuilder(readGraph(path));
  const rows = g.cast(g.size('logits', 0), 'float32');
  const shifted = g.add('logits', g.concat([rows, g.zerosLike(rows)]));
  await writeFile(path, encodeGraph(g.build([shifted])));
  await writeFile(join(folder, 'misnomer.json'), JSON.stringify({ formatVersion: 1, task: 'classify' }));
  const model = await open(folder);
  await model.warmUp();
  expect(model.gradients).toBeUndefined();
  expect(model.note).toMatch(/by queries.*does not give the scores/);
});

it("suspects another model's tokenizer when a token is past the model's table", async () => {
  const folder = await copyOf('distilbert');
  const path = join(folder, 'tokenizer.json');
  const tokenizer = JSON.parse(await readFile(path, 'utf8')) as { model: { vocab: Record<string, number> } };
  tokenizer.model.vocab.zebra = 9000;
  await writeFile(path, JSON.stringify(tokenizer));
  await expect((await open(folder)).predict([python('zebra')])).rejects.toThrow(
    /no token or position 9000, as its table ends at 351; check that tokenizer.json/,
  );
});
