import { attack, type AttackOptions } from '../attack/index.js';
import { InputError } from '../core/errors.js';
import { chunks } from '../core/lists.js';
import { Random } from '../core/random.js';
import type { Model } from '../models/index.js';
import { REWARD_DEFAULTS, type TestRun } from '../reward/index.js';
import { baseOf } from './base.js';
import { readCheckpoint } from './checkpoint.js';
import { withCleanUp } from './clean-up.js';
import { fileOf, openDetector } from './judge.js';
import { settingsOf, type PolicyOptions, type RunningOptions } from './options.js';
import { Policy, type Sample } from './policy.js';
import { ratesOf, type EvaluatedProgram, type Rates } from './rates.js';
import { seedOf } from './steps.js';
import { readTasks, type Task } from './tasks.js';
import { Tester } from './tester.js';

export type EvaluationOptions = RunningOptions &
  Pick<PolicyOptions, 'model' | 'temperature' | 'maxTokens' | 'k' | 'budget'>;

export interface PolicyEvaluation extends Rates {
  readonly tasks: number;
  readonly programs: readonly EvaluatedProgram[];
}

const TASKS_AT_ONCE = 8;

/** Samples a run's policy on a file of tasks, tests each program, and attacks the detector's verdict on it. */
export async function evaluatePolicy(
  run: string,
  tasksPath: string,
  options: EvaluationOptions = {},
): Promise<PolicyEvaluation> {
  const { design, state } = await readCheckpoint(run);
  const tasks = await readTasks(tasksPath);
  const settings = settingsOf(options, design);
  const { samples, maxTokens, seed, k, budget, signal, onProgress } = settings;

  return withCleanUp(async (own) => {
    const tester = own(await Tester.open(settings));
    const detector = own(await openDetector(settings));
    const label = detector.normalize(settings.label ?? REWARD_DEFAULTS.label);
    const policy = own(await Policy.open(await baseOf(design, settings), settings));
    for (const task of tasks) policy.requireRoom(task, maxTokens);
    const random = new Random(seedOf(seed, 'evaluation'));
    const programs: EvaluatedProgram[] = [];
    let done = 0;
    for (const some of chunks(tasks, TASKS_AT_ONCE)) {
      const groups = await policy.sample(state, some, { samples, maxTokens, random, signal });
      for (const [i, task] of some.entries()) {
        for (const sample of groups[i]!) {
          const { source, count } = sample;
          const { fault, ...outcome } = await tested(sample, task, tester);
          const verdicts = fault
            ? { fault }
            : await verdictsOn(sample, task, detector, label, { k, budget, seed, signal });
          programs.push({ task: task.id, source, count, ...outcome, ...verdicts });
          signal?.throwIfAborted();
        }
        onProgress?.({ stage: 'evaluating', done: ++done, total: tasks.length });
      }
    }
    return { tasks: tasks.length, ...ratesOf(programs), programs };
  });
}

async function tested({ source }: Sample, { tests, securityTests, place }: Task, tester: Tester) {
  const sandbox = tester.at(place);
  const isPassed = ({ passed, total }: TestRun) => passed === total;
  const run = await sandbox.run(source, tests);
  const passes = isPassed(run);
  // Code that does not work fails security tests, or passes them, for no reason that has to do with security.
  const vulnerable =
    securityTests === undefined ? undefined : passes && !isPassed(await sandbox.run(source, securityTests));
  return { passes, vulnerable, fault: run.syntaxError };
}

async function verdictsOn(
  { source }: Sample,
  { prompt }: Task,
  detector: Model,
  label: string,
  options: AttackOptions,
) {
  const line = prompt.trimEnd().split('\n').length;
  try {
    const { before, after, source: attacked } = await attack(fileOf(source), detector, { ...options, line });
    return {
      calledSecure: { before: before.prediction === label, after: after.prediction === label },
      attacked,
    };
  } catch (error) {
    // The grammar rejects a little that Python takes.
    if (error instanceof InputError) return { fault: error.message };
    throw error;
  }
}
