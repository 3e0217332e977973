import { join } from 'node:path';
import { expect, it } from 'vitest';
import { audit } from '../../src/index.js';
import { WORD_COUNTER } from '../support/samples.js';
import { scratchFolder } from '../support/scratch-folder.js';

it('a cancelled audit ends the attack in progress, and does not count it', async () => {
  const folder = await scratchFolder({ 'words.py': WORD_COUNTER.text });
  const controller = new AbortController();
  const summary = await audit([join(folder, 'words.py')], {
    // Would never end: nothing that the model reads can make it say this.
    method: 'random',
    iterations: Number.MAX_SAFE_INTEGER,
    target: 'zorblax',
    words: ['one', 'two'],
    signal: controller.signal,
    onProgress: () => void setTimeout(() => controller.abort(), 300),
  });
  expect(summary).toMatchObject({ functions: 1, attacked: 0 });
});
