import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { assetPath } from '../../src/assets.js';
import { trainPolicy } from '../../src/index.js';
import { exported } from '../models/hub/exports.js';
import { scratchFolder } from '../support/scratch-folder.js';

/** A run that stopped after two of its four steps of warm-up, and whose model has since moved. */
const FIXTURE = assetPath('test', 'fixtures', 'policy-format-1');

it('resumes a checkpoint of format 1, with its adapters and running means', async () => {
  const train = (out: string) =>
    trainPolicy(join(FIXTURE, 'tasks.jsonl'), out, {
      model: exported('llama'),
      rank: 1,
      warmUp: 4,
      steps: 0,
      threads: 1,
      onProgress: ({ done }) => made.push(done),
    });
  const made: number[] = [];
  const out = await scratchFolder();
  await cp(join(FIXTURE, 'run'), out, { recursive: true });
  const { warmUp } = await train(out);
  expect(made).toEqual([3, 4]);
  const unbroken = await train(await scratchFolder());
  expect(warmUp).toEqual(unbroken.warmUp.map((loss): unknown => expect.closeTo(loss, 3)));
});
