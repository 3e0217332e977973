import type { AttackOptions } from '../attack/index.js';
import type { ModelOptions } from '../models/index.js';
import type { DataSetOptions } from './inputs/data-set.js';
import type { AuditResult } from './result.js';

/** What shapes one function's attack. It is plain data, so it can be stored and sent. */
export type Settings = Omit<AttackOptions, 'signal' | 'onProgress' | 'variableAt'>;

export interface CrewOptions extends ModelOptions {
  /** As `--model`. Each thread opens its own copy. */
  readonly model?: string;
}

export interface AuditProgress {
  stage: 'reading' | 'attacking' | 'reordering' | 'control';
  done: number;
  total: number;
}

export interface AuditOptions extends Settings, CrewOptions, DataSetOptions {
  /** The most functions attacked. They are drawn by the seed alone, so two methods meet the same ones. */
  readonly limit?: number;
  /** Read only this many of the files and records, drawn by the seed. */
  readonly sample?: number;
  /** Attack only the functions that the model gets exactly right, as the paper does. */
  readonly onlyCorrect?: boolean;
  /** A folder for the results and reports. An audit that it already holds is resumed. */
  readonly out?: string;
  /** Discard the audit that `out` holds. */
  readonly restart?: boolean;
  /** The folder of another audit, whose flips are tried on this model in place of a search. */
  readonly replay?: string;
  /** From 0 to 1. The summary's `gate` says whether the audit stayed within it. */
  readonly maxFlipRate?: number;
  /** Whether to check a gradient search against searches without gradients; true by default. */
  readonly control?: boolean;
  /**
   * How many functions are drawn for the violation rate. By default 300, or `limit` if that is less, but none
   * for a command or a URL, whose queries may cost money.
   */
  readonly violationSample?: number;
  /** A Redis URL, through which workers do the work. */
  readonly queue?: string;
  /** How many seconds to wait while the queue has no worker; 60 by default. */
  readonly wait?: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: AuditProgress) => void;
  /** Called once for each attacked function, starting with those that a resumed audit already had. */
  readonly onResult?: (result: AuditResult) => void;
  /** Something to tell the user while they wait. */
  readonly onNotice?: (message: string) => void;
}

/** In seconds. */
const DEFAULT_TIMEOUT = 120;

/** Named one by one, since the same object may hold a key, and the compiler then demands each new option. */
export function settingsOf(options: AuditOptions): Settings {
  const { k = 1, method = 'auto', seed = 0, timeout = DEFAULT_TIMEOUT, budget, kinds } = options;
  const { allowUnproven, words, target, iterations, stepSize, smoothing, samples, loss, keepGoing } = options;
  return {
    ...{ k, method, seed, timeout: finite(timeout), budget: finite(budget) },
    ...{ kinds: kinds && [...new Set(kinds)].sort(), allowUnproven: allowUnproven || undefined, words },
    ...{ target, iterations, stepSize, smoothing, samples, loss, keepGoing: keepGoing || undefined },
  } satisfies Record<keyof Settings, unknown>;
}

/** Every option, but the model's, on which results depend. */
export function decisiveOptions(options: AuditOptions): Record<string, unknown> {
  const { limit, onlyCorrect, target, codeField, labelField, languageField, language, labelMap } = options;
  return {
    ...(options.replay === undefined ? settingsOf(options) : { target, seed: options.seed ?? 0 }),
    ...{ limit: finite(limit), sample: finite(options.sample), onlyCorrect: onlyCorrect || undefined },
    ...{ codeField, labelField, languageField, language, labelMap },
  };
}

/** JSON has no infinity. */
const finite = (value?: number) => (value === Infinity ? undefined : value);
