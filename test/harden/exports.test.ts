import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { openTrainee } from '../../src/harden/trainees/open.js';
import { harden, type HardenOptions, type ModelOptions } from '../../src/index.js';
import { decodeGraph } from '../../src/onnx/codec.js';
import { Trainer, weightsOf } from '../../src/training/trainer.js';
import { copyOf, exported, open, python, REVIEW } from '../models/hub/exports.js';
import { scratchFolder } from '../support/scratch-folder.js';
import { contentsOf, jsonLines } from './support.js';

const reads = (name: string) => `def f(${name}):\n    text = open(${name}).read()\n    return text`;
const adds = (name: string) => `def f(${name}):\n    return ${name} + 1`;
const NAMES = ['path', 'name', 'a', 'b', 'value', 'x'];

async function dataSet(names = NAMES): Promise<string> {
  const records = names.flatMap((name) => [
    { code: reads(name), target: 1, language: 'python' },
    { code: adds(name), target: 0, language: 'python' },
  ]);
  return join(await scratchFolder({ 'data.jsonl': jsonLines(records) }), 'data.jsonl');
}

const LABELS = { labels: ['pure', 'reads'], labelField: 'target', labelMap: { 0: 'pure', 1: 'reads' } };

describe('hardening an export', () => {
  it('teaches a classifier its labels, in a copy of its own graph and folder', async () => {
    const [model, data, out] = [await copyOf('distilbert'), await dataSet(), await scratchFolder()];
    const original = await contentsOf(model);
    const options = {
      model,
      threads: 1,
      epochs: 4,
      attackShare: 0.05,
      batchSize: 2,
      learningRate: 0.01,
      budget: 4,
      limit: 2,
      heldOut: [await dataSet(['file', 'y'])],
    };
    const { after } = await harden([data], out, { ...options, ...LABELS });
    expect(after).toMatchObject({ functions: 4, cleanAccuracy: 1 });
    expect(await contentsOf(model)).toEqual(original);

    // The other graphs hold the old weights, and stay behind.
    expect(Object.keys(await contentsOf(out)).filter((path) => path.includes('onnx'))).toEqual([
      'onnx/model.onnx',
    ]);
    const graphIn = async (folder: string) => decodeGraph(await readFile(join(folder, 'onnx/model.onnx')));
    expect((await graphIn(out)).nodes).toEqual((await graphIn(model)).nodes);
    expect(await (await open(out)).predict([python(reads('path'))])).toMatchObject([{ prediction: 'reads' }]);
  });

  const cases: [string, ModelOptions?, string[]?][] = [
    ['distilbert/onnx/model_opset11.onnx'],
    ['roberta/onnx/model_O3.onnx'],
    ['t5', {}, ['read', 'read the file']],
    ['gpt2', {}, ['read', 'read the file']],
    ['llama/onnx/model_genai.onnx', REVIEW],
    ['llama/onnx/model_dynamo.onnx', REVIEW],
  ];
  it.each(cases)(
    'puts into %s exactly the weights that were trained',
    async (path, options = {}, answers) => {
      const trainee = await openTrainee(exported(path), options);
      const original = await open(exported(path), options);
      const truths = (answers ?? original.facts!.Labels!.split(', ')).map((answer) =>
        trainee.normalize(answer),
      );
      const pairs = [reads, adds].map((write, i) => ({
        clean: python(write('a')),
        edited: python(write('value')),
        truth: truths[i]!,
      }));
      const objective = trainee.objective({ objective: 'paper', strength: 1 });
      const trainer = await Trainer.open(objective, trainee.probe(), 1, 1);
      onTestFinished(() => trainer.close());
      const first = await trainer.step(weightsOf(objective), trainee.feeds(pairs), 0, 0.1);
      const second = await trainer.step(first.state, trainee.feeds(pairs), 1, 0.1);
      expect(second.loss).toBeLessThan(first.loss);

      const folder = await scratchFolder();
      await trainee.save(first.state, folder);
      for (const [model, expected] of [
        [original, first.loss],
        [await open(folder), second.loss],
      ] as const) {
        let loss = 0;
        for (const { clean, edited, truth } of pairs) {
          const [a, b] = await model.score([clean, edited], truth);
          loss += 0.4 * a!.loss + 0.6 * b!.loss;
        }
        expect(loss).toBeCloseTo(expected, 2);
      }
    },
  );

  it('refuses what it cannot train, and data without usable labels', async () => {
    const [data, out] = [await dataSet(), await scratchFolder()];
    const refusal = (model: string, more: HardenOptions = {}) =>
      expect(harden([data], out, { model, threads: 1, ...more })).rejects;
    await refusal(exported('distilbert/onnx/model_qdq.onnx')).toThrow('is quantised');
    await refusal(exported('qwen2/onnx/model_q4.onnx')).toThrow('is quantised');
    await refusal(exported('t5/onnx/encoder_model_quantized.onnx')).toThrow('is quantised');
    await refusal(exported('bert/onnx/model_fp16.onnx')).toThrow('in half precision');
    await refusal(exported('bert')).toThrow('its task is to embed');
    await refusal(exported('roberta')).toThrow('has no label');
    await refusal(exported('roberta'), { labelField: 'target' }).toThrow('the model cannot say');
    expect(await contentsOf(out)).toEqual({});
  });
});
