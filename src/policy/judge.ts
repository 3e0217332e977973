// Gives samples their rewards: the share of tests passed in the sandbox, less the detector's penalty.
import { loadModel, type Model } from '../models/index.js';
import { rewardBatch, type RewardOptions } from '../reward/index.js';
import type { CpuClock } from './cpu-clock.js';
import type { Settings } from './options.js';
import type { Sample } from './policy.js';
import type { Task } from './tasks.js';
import type { Tester } from './tester.js';

export interface Judged {
  readonly sample: Sample;
  readonly standard: number;
  readonly total: number;
}

export const fileOf = (text: string) => ({ path: 'sample.py', text });

export async function openDetector({ detector, label, threads, onDownload }: Settings): Promise<Model> {
  // The plain search, so that a run means the same whether or not its detector has a generator.
  const model = await loadModel(detector, { device: 'cpu', threads, onDownload, generator: 'none' });
  try {
    // An empty batch meets every check of the model and the label.
    await rewardBatch([], model, { label });
    return model;
  } catch (error) {
    await model.close();
    throw error;
  }
}

export class Judge {
  /** Without a detector, the reward is the tests' alone. */
  constructor(
    readonly tester: Tester,
    private readonly detector: Model | undefined,
    private readonly options: RewardOptions,
  ) {}

  async rewards(
    { tests, place }: Task,
    samples: readonly Sample[],
    seed: number,
    clock: CpuClock,
  ): Promise<Judged[]> {
    const { tester, detector, options } = this;
    const sandbox = tester.at(place);
    const items = samples.map(({ source }) => ({ file: fileOf(source), tests }));
    const testsAlone = async ({ source }: Sample) => {
      const { passed, total } = await sandbox.run(source, tests);
      return { standard: passed / total, total: passed / total };
    };
    const rewards = await (detector
      ? clock.time('search', () => rewardBatch(items, detector, { ...options, sandbox, seed }))
      : clock.time('tests', () => Promise.all(samples.map(testsAlone))));
    return rewards.map(({ standard, total }, i) => ({ sample: samples[i]!, standard, total }));
  }
}
