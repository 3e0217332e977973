import { hash } from 'node:crypto';
import { relative, resolve } from 'node:path';
import { InputError } from '../core/errors.js';
import { requireSame } from '../core/same-settings.js';
import { withoutKeys } from '../models/remote/names.js';
import { settingsOf as rewardSettingsOf } from '../reward/options.js';
import { baseOf, readBase, type Base } from './base.js';
import { readCheckpoint, type Checkpoint, type CpuSeconds, type StepRecord } from './checkpoint.js';
import { withCleanUp } from './clean-up.js';
import { Judge, openDetector } from './judge.js';
import { adaptersIn, firstAdapters } from './network/adapters.js';
import { settingsOf, type PolicyOptions, type Settings } from './options.js';
import { Policy } from './policy.js';
import { RunFolder } from './run-folder.js';
import { seedOf, Steps } from './steps.js';
import { readTasks, type Task } from './tasks.js';
import { Tester } from './tester.js';

export interface PolicyResult {
  readonly run: string;
  /** False if the signal stopped it. The same call then resumes. */
  readonly finished: boolean;
  /** The cross-entropy of a solution at each step of the warm-up. */
  readonly warmUp: readonly number[];
  readonly history: readonly StepRecord[];
  /** Of the steps in `history`. */
  readonly cpuSeconds: CpuSeconds;
  readonly plot?: string;
  readonly safetyLog?: string;
}

/** Trains adapters for a causal model on a file of tasks, or resumes the run that `out` holds. */
export async function trainPolicy(
  tasksPath: string,
  out: string,
  options: PolicyOptions = {},
): Promise<PolicyResult> {
  const tasks = await readTasks(tasksPath);
  const { from } = options;
  if (from !== undefined && resolve(from) === resolve(out))
    throw new InputError(`${out}: a run cannot start from itself; choose another folder for --out`);
  const folder = new RunFolder(out);
  const begun = await folder.inspect();
  // Once it has made a step, a run no longer needs the one that it started from.
  const earlier = from === undefined ? undefined : hasSteps(begun) ? begun : await readCheckpoint(from);
  const settings = settingsOf(options, earlier?.design);
  const { lambda, perturbation, maxLoss, k, budget, label, signal } = settings;
  const rewarding = rewardSettingsOf({ lambda, perturbation, maxLoss, k, budget, label });
  requireWork(settings, tasksPath, tasks, earlier);

  return withCleanUp(async (own) => {
    const tester = settings.steps ? own(await Tester.open(settings)) : undefined;
    const detector = tester && rewarding.lambda ? own(await openDetector(settings)) : undefined;
    const base = await (earlier
      ? baseOf(earlier.design, settings)
      : readBase(settings.model!, settings.layers, { ...settings, commit: begun?.design.commit }));
    const first = firstCheckpoint(
      base,
      tasks,
      settings,
      { ...rewarding, from: from && relative(out, from) },
      earlier,
    );
    const policy = own(await Policy.open(base, settings));
    for (const task of tasks) policy.requireRoom(task, settings.maxTokens);
    const steps = new Steps(policy, own(await policy.openTrainer(first.state)), tasks, settings);
    const judge = tester && new Judge(tester, detector, { ...rewarding, log: folder.log, signal });

    const saved = await own(folder).claim();
    const isResumed = hasSteps(saved);
    if (isResumed) requireSame(out, saved.identity, first.identity);
    let at = isResumed ? { ...saved, design: first.design } : first;
    await folder.rewind(at);
    at = await folder.save(at);
    const isFinished = () => at.warmUp.length >= settings.warmUp && at.history.length >= settings.steps;
    try {
      while (!isFinished()) {
        signal?.throwIfAborted();
        const next = await (at.warmUp.length < settings.warmUp
          ? steps.imitate(at)
          : steps.reinforce(at, judge!));
        at = await folder.save(next);
        report(at, settings);
      }
    } catch (error) {
      if (!signal?.aborted) throw error;
      await folder.rewind(at);
    }
    const { warmUp, history, cpuSeconds, logged } = at;
    const files = {
      plot: history.length ? folder.plot : undefined,
      safetyLog: logged ? folder.log : undefined,
    };
    return { run: out, finished: isFinished(), warmUp, history, cpuSeconds, ...files };
  });
}

/** A run that has made no step binds nobody to a wrong option. */
function hasSteps(run?: Checkpoint): run is Checkpoint {
  return Boolean(run?.warmUp.length || run?.history.length);
}

function requireWork(
  settings: Settings,
  tasksPath: string,
  tasks: readonly Task[],
  earlier?: Checkpoint,
): void {
  if (settings.model === undefined)
    throw new InputError('name the model to train with --model, or a run to start from with --from');
  if (settings.warmUp && !tasks.some(({ solutions }) => solutions.length))
    throw new InputError(`${tasksPath}: no task has "solutions" to warm up on`);
  if (settings.steps && settings.samples < 2)
    throw new InputError('a sample is compared with the others of its task, so --samples must be at least 2');
  for (const name of ['layers', 'rank'] as const) {
    if (earlier && earlier.design[name] !== settings[name])
      throw new InputError(
        `${settings.from!}: its adapters have --${name} ${earlier.design[name]}, which cannot change`,
      );
  }
}

function firstCheckpoint(
  base: Base,
  tasks: readonly Task[],
  settings: Settings,
  alsoBinding: object,
  earlier?: Checkpoint,
): Checkpoint {
  const { layers, rank, temperature, maxTokens, seed, warmUp, batchSize, samples, learningRate } = settings;
  const { model, commit, digest } = base;
  const state = earlier
    ? adaptersIn(earlier.state)
    : firstAdapters(base.anatomy.adapted, rank, seedOf(seed, 'adapters'));
  const shape = { layers, rank, temperature, maxTokens };
  return {
    design: { model, commit, digest, ...shape },
    identity: {
      ...{ ...shape, ...alsoBinding, seed, warmUp, batchSize, samples, learningRate },
      model: digest,
      detector: withoutKeys(settings.detector),
      tasks: hash(
        'sha256',
        JSON.stringify(tasks.map(({ prompt, tests, solutions }) => [prompt, tests, solutions])),
      ),
    },
    warmUp: [],
    history: [],
    cpuSeconds: { sampling: 0, tests: 0, search: 0, update: 0 },
    logged: 0,
    state,
  };
}

function report({ warmUp, history }: Checkpoint, settings: Settings): void {
  settings.onProgress?.(
    history.length
      ? { stage: 'training', done: history.length, total: settings.steps, reward: history.at(-1)!.reward }
      : { stage: 'warming up', done: warmUp.length, total: settings.warmUp, loss: warmUp.at(-1) },
  );
}
