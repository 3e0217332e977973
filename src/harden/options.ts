import type { DataSetOptions } from '../audit/inputs/data-set.js';
import { InputError } from '../core/errors.js';
import type { Kind } from '../core/kinds.js';
import type { ModelOptions } from '../models/index.js';
import { METHODS, type Method } from '../search/index.js';

/** What shapes a run. All but `epochs` must stay the same when it resumes. */
export interface Recipe {
  readonly epochs: number;
  /** Pairs of a function and an edited copy in a step. */
  readonly batchSize: number;
  /** AdamW's at its peak. Muon's keeps its proportion to it. */
  readonly learningRate: number;
  /** `paper` is 0.4 of the clean loss and 0.6 of the adversarial. `focused` most defends the answers that are right. */
  readonly objective: 'focused' | 'paper';
  /** Scales the objective's terms for the edited copies. */
  readonly strength: number;
  /** From 0 to 1: how many of the functions the search attacks. */
  readonly attackShare: number;
  /** Every function also gets a copy with up to this many random edits. */
  readonly randomEdits: number;
  /** The inner attack. */
  readonly method: Method;
  readonly k: number | 'all';
  readonly budget: number;
  readonly iterations?: number;
  readonly kinds?: readonly Kind[];
  readonly allowUnproven?: boolean;
  readonly words?: readonly string[];
  readonly seed: number;
}

export interface HardenProgress {
  readonly stage: 'training' | 'testing the original' | 'testing the hardened model';
  /** Both count functions. */
  readonly done: number;
  readonly total: number;
  /** Of the latest step, for each pair. */
  readonly loss?: number;
}

export interface HardenOptions
  extends
    Partial<Recipe>,
    DataSetOptions,
    Pick<ModelOptions, 'threads' | 'prompt' | 'labels' | 'onDownload'> {
  /** A bundled model, a folder, a manifest or `hf:ORG/NAME`; `summarizer` by default. */
  readonly model?: string;
  /** Data for the report. By default a corpus's validation split, or else a tenth of the data, which is not trained on. */
  readonly heldOut?: readonly string[];
  /** The most held-out functions that the report attacks, of all and again of those answered right. */
  readonly limit?: number;
  /** A new JSON Lines file, for the examples that the search finds. */
  readonly examples?: string;
  /** Stops with a checkpoint. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: HardenProgress) => void;
}

/** In queries. The paper's methods end by themselves, and `auto` would go on for dozens. */
const AUTO_BUDGET = 12;

export function recipeOf(
  options: HardenOptions,
  defaults: Pick<Recipe, 'batchSize' | 'learningRate'>,
): Recipe {
  const { epochs = 1, attackShare = 0.125, randomEdits = 6, method = 'auto', k = 1, seed = 0 } = options;
  const { batchSize = defaults.batchSize, learningRate = defaults.learningRate } = options;
  const { objective = 'focused', strength = 1, iterations, kinds, allowUnproven, words } = options;
  const { budget = method === 'auto' ? AUTO_BUDGET : Infinity } = options;
  const valid = {
    epochs: epochs > 0 && epochs < Infinity,
    batchSize: Number.isInteger(batchSize) && batchSize > 0,
    learningRate: learningRate > 0,
    objective: ['focused', 'paper'].includes(objective),
    strength: strength >= 0,
    attackShare: attackShare >= 0 && attackShare <= 1,
    randomEdits: Number.isInteger(randomEdits) && randomEdits >= 0,
    k: k === 'all' || (Number.isInteger(k) && k > 0),
    method: Object.hasOwn(METHODS, method),
  };
  const wrong = Object.entries(valid).find(([, isValid]) => !isValid);
  if (wrong) throw new InputError(`${wrong[0]} cannot be ${options[wrong[0] as keyof typeof valid]!}`);
  if (method === 'learned')
    throw new InputError(
      'the learned method cannot harden a model, since a generator fits only the old weights',
    );
  if (!attackShare && !randomEdits)
    throw new InputError('with an attack share of 0 and no random edits, there is nothing to train on');
  return {
    ...{ epochs, batchSize, learningRate, objective, strength, attackShare, randomEdits },
    ...{ method, k, budget, iterations, kinds, allowUnproven, words, seed },
  };
}
