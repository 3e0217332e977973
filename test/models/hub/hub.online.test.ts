import { expect, it } from 'vitest';
import { assetPath } from '../../../src/assets.js';
import type { AttackResult } from '../../../src/core/results.js';
import { misnomer, misnomerJson } from '../../support/command-line.js';
import { scratchFolder } from '../../support/scratch-folder.js';

const ATTACK = [
  'attack',
  assetPath('examples', 'example.py'),
  '--budget',
  '100',
  '--threads',
  '1',
  '--model',
];

it('downloads a model, attacks it, and does the same again from the cache alone', async () => {
  const env = { HF_HUB_CACHE: await scratchFolder() };
  const args = [...ATTACK, 'hf:Xenova/all-MiniLM-L6-v2#onnx/model_quantized.onnx'];
  const online = await misnomerJson<AttackResult>(args, { env });
  expect(online).toMatchObject({
    flipped: true,
    before: { prediction: 'near' },
    after: { prediction: 'far' },
  });
  expect(online.note).toBeUndefined();
  const offline = await misnomerJson<AttackResult>(args, { env: { ...env, HF_HUB_OFFLINE: '1' } });
  expect(offline).toMatchObject({ source: online.source, after: online.after });
});

it('gives the export command for a repository with no ONNX file', async () => {
  const { exitCode, stderr } = await misnomer([...ATTACK, 'hf:distilbert/distilgpt2']);
  expect(exitCode).toBe(2);
  expect(stderr).toContain(
    'optimum-cli export onnx --model distilbert/distilgpt2 --task text-generation-with-past',
  );
});
