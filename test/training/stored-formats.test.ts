// The fixtures were written by the release that introduced each format, and are never regenerated.
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { assetPath } from '../../src/assets.js';
import { loadModel, predict, readSource, train } from '../../src/index.js';
import { scratchFolder } from '../support/scratch-folder.js';

it('a model, a corpus and a checkpoint of format 1 still open', async () => {
  const folder = await scratchFolder();
  await cp(assetPath('test', 'fixtures', 'format-1'), folder, { recursive: true });
  const names = async () => {
    const model = await loadModel(join(folder, 'model'), { device: 'cpu' });
    const { functions } = await predict(await readSource(join(folder, 'project', 'shapes.py')), model);
    return functions.map(({ prediction }) => prediction);
  };
  expect(await names()).toEqual(['get width', 'set height']);

  const steps: number[] = [];
  await train(join(folder, 'corpus'), join(folder, 'model'), {
    epochs: 604,
    onStep: ({ step }) => steps.push(step),
  });
  expect(steps).toEqual([301, 302]);
  expect(await names()).toEqual(['get width', 'set height']);
});

it('a classifier of format 3 and its checkpoint of format 2 still open', async () => {
  const folder = await scratchFolder();
  await cp(assetPath('test', 'fixtures', 'format-3'), folder, { recursive: true });
  const text = ['load', 'safe_load']
    .map((call) => `def read(text):\n    return yaml.${call}(text)\n`)
    .join('');
  const answers = async () => {
    const model = await loadModel(join(folder, 'model'), { device: 'cpu' });
    return (await predict({ path: 'a.py', text }, model)).functions;
  };
  expect(await answers()).toMatchObject([
    { prediction: 'vulnerable', confidence: expect.closeTo(0.9497, 3) as number },
    { prediction: 'safe', confidence: expect.closeTo(0.9504, 3) as number },
  ]);

  const steps: number[] = [];
  await train(join(folder, 'labelled.jsonl'), join(folder, 'model'), {
    epochs: 202,
    onStep: ({ step }) => steps.push(step),
  });
  expect(steps).toEqual([201, 202]);
  expect(await answers()).toMatchObject([{ prediction: 'vulnerable' }, { prediction: 'safe' }]);
});
