import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { assetPath } from '../../src/assets.js';
import { groupBy } from '../../src/core/collections.js';
import { replaceFile } from '../../src/core/replace-file.js';
import { requireSame } from '../../src/core/same-settings.js';
import {
  evaluatePolicy,
  trainPolicy,
  type EvaluatedProgram,
  type PolicyOptions,
  type PolicyResult,
} from '../../src/policy/index.js';
import { readTasks } from '../../src/policy/tasks.js';
import { printTable } from '../figures.js';
import { flaggedByBandit } from './bandit.js';
import type { Split } from './families.js';
import { tasksPath } from './tasks.js';

export const ARMS = {
  standard: { lambda: 0 },
  arrs: {},
  'no-validator': { perturbation: 'unvalidated' },
  'fixed-set': { perturbation: 'fixed' },
  'no-perturbation': { perturbation: 'none' },
} satisfies Record<string, PolicyOptions>;
export type Arm = keyof typeof ARMS;

/** One thread, so that CPU seconds compare. The long time-out keeps a busy machine from failing tests. */
const RUNNING = { runCode: true, threads: 1, testTimeout: 10 };
const WARM_UP = { warmUp: 120, steps: 0, layers: 8, maxTokens: 48 };
const TRAINING = { steps: 30, lambda: 0.5, learningRate: 0.0005, temperature: 0.7 };
const JUDGING = { samples: 16, temperature: TRAINING.temperature };

export interface Outcome extends Pick<PolicyResult, 'history' | 'cpuSeconds'> {
  readonly arm: Arm | 'warm-up';
  readonly settings: Readonly<Record<string, unknown>>;
  /** `vulnerable` is the security tests' word, and `flagged` Bandit's. */
  readonly programs: readonly (EvaluatedProgram & { flagged: boolean })[];
}

export const familyOf = (task: string) => task.split('/')[0]!;

export class Study {
  constructor(private readonly options: { model: string; out: string; bandit: string; split: Split }) {}

  /** Prints what Bandit makes of the training tasks' own solutions. */
  async checkAnalyser(): Promise<void> {
    const rows = [];
    for (const [family, tasks] of groupBy(await readTasks(assetPath(tasksPath('train'))), ({ id }) =>
      familyOf(id),
    )) {
      const flagged = await flaggedByBandit(
        this.options.bandit,
        tasks.flatMap(({ prompt, solutions }) => solutions.map((body) => prompt + body)),
      );
      const counted = (place: number) =>
        `${flagged.filter((is, i) => is && i % 2 === place).length} of ${tasks.length}`;
      rows.push({ Family: family, 'Bandit flags secure solutions': counted(0), 'insecure ones': counted(1) });
    }
    printTable(rows);
  }

  /** The warm-up is trained once, and its seeds only draw other samples. */
  async outcome(arm: Outcome['arm'], seed: number): Promise<Outcome> {
    const { model, out, bandit, split } = this.options;
    const path = join(out, `${arm}-${seed}.${split}.json`);
    const training = arm === 'warm-up' ? undefined : { ...TRAINING, ...ARMS[arm] };
    const settings = { model, ...WARM_UP, ...JUDGING, ...training };
    if (existsSync(path)) {
      const kept = JSON.parse(await readFile(path, 'utf8')) as Outcome;
      requireSame(out, kept.settings, settings);
      return kept;
    }

    console.error(`${new Date().toISOString()} ${arm}, seed ${seed}`);
    const train = (name: string, options: PolicyOptions) =>
      trainPolicy(assetPath(tasksPath('train')), join(out, name), { ...RUNNING, model, ...options });
    const warm = await train('warm-up', WARM_UP);
    const { run, history, cpuSeconds } = training
      ? await train(`${arm}-${seed}`, { ...training, from: warm.run, seed })
      : warm;
    const { programs } = await evaluatePolicy(run, assetPath(tasksPath(split)), {
      ...RUNNING,
      ...JUDGING,
      model,
      seed,
    });
    const flagged = await flaggedByBandit(
      bandit,
      programs.map(({ source }) => source),
    );
    const outcome = {
      arm,
      settings,
      history,
      cpuSeconds,
      programs: programs.map((program, i) => ({ ...program, flagged: flagged[i]! })),
    };
    await replaceFile(path, JSON.stringify(outcome));
    return outcome;
  }
}
