// This file is cheap to import.
import { InputError } from '../core/errors.js';
import type { ModelOptions } from '../models/index.js';
import type { RewardOptions } from '../reward/options.js';

/** What training and evaluating both take. */
export interface RunningOptions extends Pick<ModelOptions, 'threads' | 'onDownload'> {
  /** Consent to run what the model writes, which happens only in the sandbox. */
  readonly runCode?: boolean;
  /** The sandbox's interpreter, its seconds for a test, and its megabytes for a process. */
  readonly python?: string;
  readonly testTimeout?: number;
  readonly testMemory?: number;
  /** Any classifier that `loadModel` opens. */
  readonly detector?: string;
  /** The detector's label for secure code. */
  readonly label?: string;
  /** For each task. */
  readonly samples?: number;
  readonly seed?: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: PolicyProgress) => void;
}

export interface PolicyProgress {
  readonly stage: 'warming up' | 'training' | 'evaluating';
  readonly done: number;
  readonly total: number;
  readonly loss?: number;
  readonly reward?: number;
}

export interface PolicyOptions
  extends RunningOptions, Pick<RewardOptions, 'lambda' | 'perturbation' | 'maxLoss' | 'k' | 'budget'> {
  /** A causal model's ONNX export: a folder or `hf:ORG/NAME`. With `from`, that run's by default. */
  readonly model?: string;
  /** Another run's folder, whose adapters this one starts from. */
  readonly from?: string;
  /** Supervised steps on the tasks' solutions, before any reward. */
  readonly warmUp?: number;
  /** Steps of policy gradient. A finished run goes on if this is raised. */
  readonly steps?: number;
  /** Tasks in a step. */
  readonly batchSize?: number;
  readonly maxTokens?: number;
  readonly temperature?: number;
  readonly learningRate?: number;
  /** How many of the top layers get adapters. */
  readonly layers?: number;
  readonly rank?: number;
}

export const POLICY_DEFAULTS = {
  detector: 'detector',
  samples: 8,
  seed: 0,
  warmUp: 0,
  steps: 40,
  batchSize: 8,
  maxTokens: 64,
  temperature: 1,
  learningRate: 0.0005,
  layers: 8,
  rank: 8,
} as const satisfies PolicyOptions;

export type Settings = PolicyOptions & Required<Pick<PolicyOptions, keyof typeof POLICY_DEFAULTS>>;

const LEAST = { samples: 1, seed: 0, warmUp: 0, steps: 0, batchSize: 1, maxTokens: 1, layers: 1, rank: 1 };

/** An option that is left out takes its value from `inherited`, or else the default. */
export function settingsOf(options: PolicyOptions, inherited: PolicyOptions = {}): Settings {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const settings: Settings = { ...POLICY_DEFAULTS, ...inherited, ...Object.fromEntries(given) };
  for (const [name, least] of Object.entries(LEAST)) {
    const value = settings[name as keyof typeof LEAST];
    if (!Number.isSafeInteger(value) || value < least)
      throw new InputError(`${name} must be a whole number from ${least} up, not ${value}`);
  }
  for (const name of ['temperature', 'learningRate'] as const) {
    if (!(Number.isFinite(settings[name]) && settings[name] > 0))
      throw new InputError(`${name} must be a number above 0, not ${settings[name]}`);
  }
  return settings;
}
