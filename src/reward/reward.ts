// Adversarial robust reward shaping: r = r_std - lambda * L(f(c + delta*), s).
import { InputError } from '../core/errors.js';
import type { SourceFile } from '../core/source.js';
import type { Model } from '../models/index.js';
import { examine, type Examination } from './examine.js';
import { requireNotNegative, settingsOf, type RewardOptions, type Settings } from './options.js';
import { logPhases } from './safety-log.js';

export interface RewardItem {
  readonly file: SourceFile;
  /** The reward for doing the job, from 0 up; 0 by default. */
  readonly standard?: number;
}

export interface Reward extends Examination {
  standard: number;
  /** `-lambda * worst.loss`. */
  robust: number;
  total: number;
  lambda: number;
}

/** The reward of one program. Code that cannot be read gets the lowest that there is, `-lambda * maxLoss`. */
export async function reward(
  file: SourceFile,
  model: Model,
  options: RewardOptions & Omit<RewardItem, 'file'> = {},
): Promise<Reward> {
  return (await rewardBatch([{ ...options, file }], model, options))[0]!;
}

/** Each program gets what it would get alone. Identical ones are examined once. */
export async function rewardBatch(
  items: readonly RewardItem[],
  model: Model,
  options: RewardOptions = {},
): Promise<Reward[]> {
  const settings = settingsFor(model, options);
  const { lambda, log } = settings;
  for (const { standard = 0 } of items) requireNotNegative('standard', standard);
  const known = new Map<string, Examination>();
  const rewards: Reward[] = [];
  for (const item of items) {
    const key = JSON.stringify([item.file.path, item.file.language, item.file.text]);
    const examination = known.get(key) ?? (await examine(item.file, model, settings));
    known.set(key, examination);
    const standard = examination.fault ? 0 : (item.standard ?? 0);
    const robust = 0 - lambda * examination.worst.loss;
    rewards.push({ standard, robust, total: standard + robust, lambda, ...examination });
  }
  if (log !== undefined) await logPhases(log, rewards, model, settings);
  return rewards;
}

export function settingsFor(model: Model, options: RewardOptions): Settings {
  if (model.task !== 'classify')
    throw new InputError(`${model.name} is not a classifier, so it cannot be the detector`);
  const settings = settingsOf(options);
  return { ...settings, label: model.normalize(settings.label) };
}
