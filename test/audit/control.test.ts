import { expect, it } from 'vitest';
import { runCampaign } from '../../src/audit/campaign.js';
import { runControl } from '../../src/audit/control.js';
import { Foreman } from '../../src/audit/foreman.js';
import { Inputs } from '../../src/audit/inputs/inputs.js';
import { Ledger } from '../../src/audit/ledger.js';
import { Examiner } from '../../src/audit/work/examiner.js';
import { identify } from '../../src/audit/work/identity.js';
import { range } from '../../src/core/lists.js';
import type { Model, Program } from '../../src/index.js';
import { scratchFolder } from '../support/scratch-folder.js';
import { PROJECT } from './samples.js';

const WORDS = ['horse', 'zebra', 'zebras', 'zebra_foal'];

/** A classifier that any zebra fools, and whose gradients point to one word. */
function modelFavouring(favourite: string): Model {
  const answerTo = ({ source }: Program) => (source.includes('zebra') ? 'safe' : 'vulnerable');
  const slope = { kept: 0, weights: Float32Array.from(WORDS, (word) => Number(word === favourite)) };
  const done = () => Promise.resolve();
  return {
    ...{ name: 'toy', task: 'classify', device: 'cpu', warmUp: done, close: done },
    ...{ normalize: String, reading: ({ source }) => source, overflow: () => undefined },
    predict: (programs) =>
      Promise.resolve(programs.map((program) => ({ prediction: answerTo(program), confidence: 1 }))),
    score: (programs, answer) =>
      Promise.resolve(
        programs.map((program) =>
          answerTo(program) === answer ? { loss: 0, margin: 1 } : { loss: 2, margin: -1 },
        ),
      ),
    gradients: {
      neighbourhood: () => Promise.reject(new Error('not needed')),
      relax: () => ({
        losses: (blends) => Promise.resolve(blends.map(() => 0)),
        slopes: (blends) => Promise.resolve(blends.map(({ holes }) => holes.map(() => slope))),
      }),
    },
  };
}

it('warns of gradients that mislead, and not of sound ones', async () => {
  const { signal } = new AbortController();
  const options = { method: 'baseline', kinds: ['rename-local'], words: WORDS, limit: 12, signal } as const;
  const inputs = await Inputs.list([await scratchFolder(PROJECT)], options);
  async function auditOf(model: Model) {
    const examiner = new Examiner(model, signal);
    const workforce = { size: 1, run: examiner.run.bind(examiner), close: () => Promise.resolve() };
    const ledger = new Ledger(
      { identity: await identify(model, {}), device: 'cpu', hasGradients: true },
      options,
    );
    await runCampaign(new Foreman(inputs, workforce, undefined, options), ledger);
    return ledger.summary(true);
  }
  const [sound, misled] = [await auditOf(modelFavouring('zebra')), await auditOf(modelFavouring('horse'))];
  expect(sound).toMatchObject({ flipped: 12, warnings: [] });
  // The control's flips and queries are not the audit's.
  expect(misled).toMatchObject({ flipped: 0, queries: sound.queries });
  expect(misled.warnings[0]).toMatch(/gradients may mislead.*random search flipped \d+ of 12/);
});

it.each([
  { wins: 5, losses: 0, better: false },
  { wins: 6, losses: 0, better: true },
  { wins: 14, losses: 5, better: false },
  { wins: 15, losses: 5, better: true },
])('$wins wins to $losses losses is beyond chance: $better', async ({ wins, losses, better }) => {
  const sample = range(40).map((i) => ({ flipped: i < 20, queries: i < 20 ? 3 : 50 }));
  const { rivals } = await runControl(sample, (rematches) => {
    expect(rematches.map(({ budget }) => budget)).toEqual(range(20).map(() => 50));
    return Promise.resolve(rematches[0]!.trial.flipped ? 20 - losses : wins);
  });
  expect(rivals).toMatchObject([{ better }, { better }]);
});
