import { expect, it } from 'vitest';
import { sum } from '../../src/core/lists.js';
import { exported, manifest, open, python, REVIEW, SOURCE } from '../models/hub/exports.js';
import { WORD_COUNTER_PROGRAM } from '../support/samples.js';
import { standIn } from '../support/stand-in.js';

it.each(['summarizer', 'seq2seq', 'symc'])(
  '%s ranks names by the probability that it scores them with',
  async (name) => {
    const model = await open(name);
    const names = await model.likeliest!(WORD_COUNTER_PROGRAM, 5);
    expect(new Set(names.map(({ prediction }) => prediction)).size).toBe(5);
    expect(names).toEqual(names.toSorted((a, b) => b.confidence - a.confidence));
    for (const { prediction, confidence } of names) {
      const [score] = await model.score([WORD_COUNTER_PROGRAM], prediction);
      expect(Math.log(confidence)).toBeCloseTo(-score!.loss, 3);
    }
    expect(await model.likeliest!(WORD_COUNTER_PROGRAM, 1)).toEqual(
      await model.predict([WORD_COUNTER_PROGRAM]),
    );
  },
);

it('ranks the labels of a classifier and of a review, and nothing of free text', async () => {
  const program = python(SOURCE);
  for (const name of [exported('distilbert'), await manifest('gpt2', REVIEW)]) {
    const model = await open(name);
    const labels = await model.likeliest!(program, 100);
    expect(labels.slice(0, 1)).toEqual(await model.predict([program]));
    expect(sum(labels.map(({ confidence }) => confidence))).toBeCloseTo(1, 4);
  }
  expect(await (await open(exported('t5'))).likeliest!(program, 5)).toEqual([]);
});

it('ranks a remote model’s scores without asking it again', async () => {
  const { origin, received } = await standIn<{ id: number }>(({ id }) => ({
    id,
    results: [{ scores: { a: 0.25, b: 0.7, c: 0.05 } }],
  }));
  const model = await open(origin);
  expect(await model.likeliest!(python(SOURCE), 2)).toEqual([]);
  await model.predict([python(SOURCE)]);
  expect((await model.likeliest!(python(SOURCE), 2)).map(({ prediction }) => prediction)).toEqual(['b', 'a']);
  expect(received).toHaveLength(1);
});
