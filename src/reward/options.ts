import { InputError } from '../core/errors.js';
import type { Kind } from '../core/kinds.js';
import type { Sandbox } from './sandbox/sandbox.js';

/** The search, and the paper's ablations of it. */
export const PERTURBATIONS = ['search', 'unvalidated', 'fixed', 'none'] as const;
export type Perturbation = (typeof PERTURBATIONS)[number];

export interface RewardOptions {
  /** The weight of the loss. */
  readonly lambda?: number;
  /** The detector's label for secure code. */
  readonly label?: string;
  /** The cap on the loss, which is also the loss of code that cannot be read. */
  readonly maxLoss?: number;
  /** The most sites edited. */
  readonly k?: number | 'all';
  /** Queries for each function, so that decoys cannot thin the search out. */
  readonly budget?: number;
  readonly seed?: number;
  readonly kinds?: readonly Kind[];
  readonly perturbation?: Perturbation;
  /** Where tests run. Without it, no code is ever run. */
  readonly sandbox?: Pick<Sandbox, 'run'>;
  /** A JSON Lines file, to which both phases of each reward are appended. */
  readonly log?: string;
  /** Aborting rejects, since a search that is cut short would flatter the program. */
  readonly signal?: AbortSignal;
}

export const REWARD_DEFAULTS = {
  lambda: 0.1,
  label: 'safe',
  maxLoss: 10,
  k: 1,
  budget: 24,
  seed: 0,
  perturbation: 'search',
} as const satisfies RewardOptions;

export type Settings = RewardOptions & Required<Pick<RewardOptions, keyof typeof REWARD_DEFAULTS>>;

export function settingsOf(options: RewardOptions): Settings {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const settings: Settings = { ...REWARD_DEFAULTS, ...Object.fromEntries(given) };
  for (const name of ['lambda', 'maxLoss', 'budget'] as const) requireNotNegative(name, settings[name]);
  if (!PERTURBATIONS.includes(settings.perturbation))
    throw new InputError(`perturbation must be one of ${PERTURBATIONS.join(', ')}`);
  return settings;
}

export function requireNotNegative(name: string, value: number): void {
  if (!(Number.isFinite(value) && value >= 0))
    throw new InputError(`${name} must be a number from 0 up, not ${value}`);
}
