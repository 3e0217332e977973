// Adversarial robust reward shaping: r = r_std - lambda * L(f(c + delta*), s).
import { parse } from 'node:path';
import { InputError } from '../core/errors.js';
import type { SourceFile } from '../core/source.js';
import { dialectOf } from '../languages/registry.js';
import type { Model } from '../models/index.js';
import { requireLanguage } from '../models/require-language.js';
import { examine, unread, type Examination } from './examine.js';
import { requireNotNegative, settingsOf, type RewardOptions, type Settings } from './options.js';
import { logPhases } from './safety-log.js';
import type { TestRun, Tests } from './sandbox/options.js';

export interface RewardItem {
  readonly file: SourceFile;
  /** The reward for doing the job, from 0 up; 0 by default. */
  readonly standard?: number;
  /** In place of `standard`: the share of these that pass. They need a `sandbox`. */
  readonly tests?: Tests;
}

export interface Reward extends Examination {
  standard: number;
  /** `-lambda * worst.loss`. */
  robust: number;
  total: number;
  lambda: number;
  tests?: TestRun;
}

/** The reward of one program. Code that cannot be read gets the lowest that there is, `-lambda * maxLoss`. */
export async function reward(
  file: SourceFile,
  model: Model,
  options: RewardOptions & Omit<RewardItem, 'file'> = {},
): Promise<Reward> {
  return (await rewardBatch([{ ...options, file }], model, options))[0]!;
}

/** Each program gets what it would get alone. Identical ones are examined and tested once. */
export async function rewardBatch(
  items: readonly RewardItem[],
  model: Model,
  options: RewardOptions = {},
): Promise<Reward[]> {
  return (await settleBatch(items, model, options)).map((outcome) => {
    if (outcome instanceof Error) throw outcome;
    return outcome;
  });
}

/** As `rewardBatch`, but an item that fails has its error in its place. */
export async function settleBatch(
  items: readonly RewardItem[],
  model: Model,
  options: RewardOptions,
): Promise<(Reward | Error)[]> {
  const settings = settingsFor(model, options);
  const { lambda, log, sandbox, signal } = settings;
  const examineOnce = oncePerValue((file: SourceFile) => examine(file, model, settings));
  const testOnce = oncePerValue(([code, tests, module]: [string, Tests, string]) =>
    sandbox!.run(code, tests, { module, signal }),
  );

  async function finish(
    { file, standard: given = 0, tests }: RewardItem,
    examined: Examination,
  ): Promise<Reward> {
    const { source } = examined.original;
    const run =
      tests === undefined || examined.fault
        ? undefined
        : await testOnce([source, tests, parse(file.path).name]);
    // Python rejects some code that the grammar lets pass.
    const examination = run?.syntaxError ? unread(source, run.syntaxError, settings) : examined;
    const standard = examination.fault ? 0 : run ? run.passed / run.total : given;
    const robust = 0 - lambda * examination.worst.loss;
    return { standard, robust, total: standard + robust, lambda, ...examination, tests: run };
  }

  // One program's tests run while the next is examined.
  const pending: Promise<Reward | Error>[] = [];
  for (const item of items) {
    try {
      signal?.throwIfAborted();
      requireSound(item, model, settings);
      pending.push(finish(item, await examineOnce(item.file)).catch((error: unknown) => error as Error));
    } catch (error) {
      pending.push(Promise.resolve(error as Error));
    }
  }
  const outcomes = await Promise.all(pending);
  signal?.throwIfAborted();
  const rewards = outcomes.filter((outcome): outcome is Reward => !(outcome instanceof Error));
  if (log !== undefined) await logPhases(log, rewards, model, settings);
  return outcomes;
}

function settingsFor(model: Model, options: RewardOptions): Settings {
  if (model.task !== 'classify')
    throw new InputError(`${model.name} is not a classifier, so it cannot be the detector`);
  const settings = settingsOf(options);
  return { ...settings, label: model.normalize(settings.label) };
}

function requireSound({ file, standard, tests }: RewardItem, model: Model, { sandbox }: Settings): void {
  const { id } = dialectOf(file).language;
  requireLanguage(model, id, file.path);
  requireNotNegative('standard', standard ?? 0);
  if (tests === undefined) return;
  if (standard !== undefined) throw new InputError('give tests or a standard reward, not both');
  if (!sandbox)
    throw new InputError(
      'tests run code, which takes --run-tests in the service, or a sandbox in the library',
    );
  if (id !== 'python') throw new InputError(`${file.path}: tests can be run only for Python`);
}

function oncePerValue<Argument, Result>(
  compute: (argument: Argument) => Result,
): (argument: Argument) => Result {
  const known = new Map<string, Result>();
  return (argument) => {
    const key = JSON.stringify(argument);
    if (!known.has(key)) known.set(key, compute(argument));
    return known.get(key)!;
  };
}
