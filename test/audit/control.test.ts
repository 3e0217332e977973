import { expect, it } from 'vitest';
import { Campaign } from '../../src/audit/campaign.js';
import { runControl } from '../../src/audit/control.js';
import { Inputs } from '../../src/audit/inputs/inputs.js';
import { Ledger } from '../../src/audit/ledger.js';
import { Examiner } from '../../src/audit/work/examiner.js';
import { identify } from '../../src/audit/work/identity.js';
import { range } from '../../src/core/lists.js';
import { loadModel, type Model } from '../../src/index.js';
import type { Gradients } from '../../src/models/index.js';
import { scratchFolder } from '../support/scratch-folder.js';
import { PROJECT } from './samples.js';

/** The same model, with every slope pointing the wrong way. */
function misleading(model: Model): Model {
  const relax: Gradients['relax'] = (...problem) => {
    const relaxation = model.gradients!.relax(...problem);
    return {
      losses: (...args) => relaxation.losses(...args),
      slopes: async (...args) =>
        (await relaxation.slopes(...args)).map((slopes) =>
          slopes.map(({ kept, weights }) => ({ kept: -kept, weights: weights.map((slope) => -slope) })),
        ),
    };
  };
  return Object.create(model, { gradients: { value: Object.create(model.gradients!, { relax: { value: relax } }) as Gradients } }) as Model;
}

it('warns of gradients that mislead, and not of sound ones', async () => {
  const { signal } = new AbortController();
  const options = { method: 'ao', iterations: 1, kinds: ['rename-local'], signal } as const;
  const inputs = await Inputs.list([await scratchFolder(PROJECT)], options);
  async function auditOf(model: Model) {
    const examiner = new Examiner(model, signal);
    const workforce = { size: 1, run: examiner.run.bind(examiner), close: () => Promise.resolve() };
    const ledger = new Ledger({ identity: await identify(model, {}), device: 'cpu', hasGradients: true }, options);
    await new Campaign(inputs, workforce, ledger, undefined, options).run();
    return ledger.summary(true);
  }
  const model = await loadModel('summarizer', { device: 'cpu', threads: 1 });
  const [sound, misled] = [await auditOf(model), await auditOf(misleading(model))];
  console.log(JSON.stringify([sound.control, misled.control]));
  expect(sound.warnings).toEqual([]);
  expect(misled.warnings[0]).toMatch(/gradients may mislead/);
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
