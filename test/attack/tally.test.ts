import { expect, it } from 'vitest';
import { Tally } from '../../src/audit/summary.js';

const verdict = (prediction: string) => ({ prediction, confidence: 1, loss: 0 });
const edit = { kind: 'rename-local', line: 1, proven: true } as const;

it('pools words for ASR and F1, as the paper does', () => {
  const tally = new Tally();
  tally.add({
    function: 'getUserId',
    before: verdict('get user id'),
    after: verdict('get name'),
    flipped: true,
    edits: [edit, edit],
    queries: 5,
  });
  tally.add({
    function: 'read_file',
    before: verdict('load file'),
    after: verdict('load file'),
    flipped: false,
    edits: [edit],
    queries: 7,
  });
  expect(tally.totals).toEqual({
    attacked: 2,
    flipped: 1,
    flipRate: 1 / 2,
    asr: 2 / 4,
    f1: (2 * 2) / 9,
    editsPerFlip: 2,
    queries: 12,
  });
});
