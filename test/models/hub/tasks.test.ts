import { describe, expect, it, vi } from 'vitest';
import { checkUp } from '../../../src/attack/check-up.js';
import { attack, landscape } from '../../../src/attack/index.js';
import { Network } from '../../../src/models/hub/network/network.js';
import { Original } from '../../../src/models/hub/original.js';
import { exported, manifest, open, python, REVIEW, SOURCE } from './exports.js';

const CASES = [
  ['distilbert', {}, 'classify'],
  ['roberta/onnx/model_O3.onnx', {}, 'classify'],
  ['bert', {}, 'embed'],
  ['bert/onnx/model_dynamo.onnx', { query: 'read a file', pooling: 'cls' }, 'embed'],
  ['gpt2', { maxNewTokens: 4 }, 'generate'],
  ['llama/onnx/model_genai.onnx', { maxNewTokens: 4 }, 'generate'],
  ['qwen2', REVIEW, 'classify'],
  ['t5', { maxNewTokens: 4 }, 'generate'],
  ['t5', REVIEW, 'classify'],
] as const;

const VARIANTS = ['text', 't', 'whole_content'].map((name) => ({
  ...python(SOURCE.replaceAll('text', name)),
  unedited: SOURCE,
}));

describe.each(CASES)('%s with %j', (fixture, settings, task) => {
  it('scores a batch as its unmodified files score each text, and has sound gradients', async () => {
    const name = await manifest(fixture, settings);
    const model = await open(name);
    // With random weights, a language model does not answer with a label.
    const note: unknown =
      'labels' in settings ? expect.stringMatching(/the labels have only.*prompt\.$/) : undefined;
    const { prediction, confidence } = (await model.predict(VARIANTS.slice(0, 1)))[0]!;
    await model.warmUp();
    expect([model.task, model.note]).toEqual([task, note]);

    const exact = vi.spyOn(Original.prototype, 'score');
    const scores = await model.score(VARIANTS, prediction);
    expect(exact).not.toHaveBeenCalled();
    exact.mockRestore();
    // For free text, this sets decoding with the cache against one pass without it.
    expect(scores[0]!.loss).toBeCloseTo(-Math.log(confidence), 3);
    expect(scores[0]!.margin).toBeGreaterThan(0);
    for (const [i, variant] of VARIANTS.entries()) {
      const [alone] = await model.score([variant], prediction);
      expect(scores[i]!.loss).toBeCloseTo(alone!.loss, 3);
      if (task !== 'generate')
        expect((await model.predict([variant]))[0]!.prediction === prediction).toBe(scores[i]!.margin > 0);
    }
    expect((await checkUp(name, { device: 'cpu', threads: 1 })).gradientError).toBeLessThan(0.02);
  });

  it('gives the same attack with a quick start as without', async () => {
    const name = await manifest(fixture, settings);
    const attacked = async (quickStart: boolean) =>
      attack({ path: 'f.py', text: SOURCE }, await open(name, { quickStart }), {
        method: 'ao',
        iterations: 1,
      });
    const [usual, quick] = [await attacked(false), await attacked(true)];
    expect([quick.method, quick.edits]).toEqual(['ao', usual.edits]);
    expect(quick.after.loss).toBeCloseTo(usual.after.loss, 4);
  });
});

it('keeps the gradients of a fused 4-bit decoder', async () => {
  const model = await open(await manifest('qwen2/onnx/model_genai_int4.onnx', REVIEW));
  await model.warmUp();
  expect(model.gradients).toBeDefined();
});

describe('an attack', () => {
  const file = { path: 'f.py', text: `${SOURCE}\n` };

  it.each(['auto', 'baseline', 'jo', 'ao'] as const)(
    'by %s reports what the files say of its edit',
    async (method) => {
      const model = await open(await manifest('gpt2', { maxNewTokens: 4 }));
      const result = await attack(file, model, { method, kinds: ['rename-local'], iterations: 2 });
      expect(result.edits).toHaveLength(1);
      const [after] = await model.predict([python(result.source.trimEnd())]);
      expect(result.after).toMatchObject(after!);
      expect(result.flipped).toBe(after!.prediction !== result.before.prediction);
    },
  );

  it('pushes a function away from its own vector', async () => {
    const model = await open(await manifest('bert', { threshold: 0.999 }));
    const { before, after, flipped } = await attack(file, model);
    expect(before).toMatchObject({ prediction: 'near' });
    expect(before.confidence).toBeCloseTo(1 / (1 + Math.exp(-20 * 0.001)), 4);
    expect([after.prediction, flipped]).toEqual(['far', true]);
  });

  it('gives a file with CRLF and a byte order mark the result of the clean file', async () => {
    const model = await open(await manifest('qwen2', REVIEW));
    const saved = { ...file, text: `\uFEFF${file.text.replaceAll('\n', '\r\n')}` };
    const [clean, windows] = [
      await attack(file, model, { budget: 40 }),
      await attack(saved, model, { budget: 40 }),
    ];
    expect(windows).toMatchObject({ edits: clean.edits, after: clean.after, queries: clean.queries });
  });

  it('scores a dynamically quantised file by that file', async () => {
    const model = await open(exported('gpt2/onnx/model_quantized.onnx'), REVIEW);
    const { prediction, confidence } = (await model.predict(VARIANTS))[0]!;
    expect((await model.score(VARIANTS, prediction))[0]!.loss).toBeCloseTo(-Math.log(confidence), 5);
    await model.warmUp();
    expect(model.gradients).toBeDefined();
  });

  it('draws a landscape around the loss of the function itself', async () => {
    const model = await open(exported('distilbert'));
    const { confidence } = (await model.predict([python(SOURCE)]))[0]!;
    const { raw } = (await landscape(file, model).next()).value as { raw: number[][] };
    expect(raw[2]![2]).toBeCloseTo(-Math.log(confidence), 3);
  });
});

it.each(['gpt2', 't5'])('%s decodes from its cache, one token at a time', async (fixture) => {
  const model = await open(await manifest(fixture, { maxNewTokens: 3 }));
  const feeds = vi.spyOn(Network.prototype as unknown as { feeds(_: unknown, ids: number[]): void }, 'feeds');
  await model.predict([python(SOURCE)]);
  expect(feeds.mock.calls.slice(-2).map(([, ids]) => ids.length)).toEqual([1, 1]);
  feeds.mockRestore();
});
