import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../core/errors.js';
import { subTokens } from '../core/words.js';
import { MODEL_FILES, readModelFolder, writeModelFolder, type StoredModel } from '../models/folder.js';
import { folderOf } from '../models/load.js';
import { withLoss } from '../models/summarizer/loss.js';
import { Batches, probeBatch, RUNS_PER_STEP } from './batches.js';
import { readCheckpoint, writeCheckpoint, type Checkpoint, type Recipe } from './checkpoint.js';
import { loadSplit, readSummary } from './corpus/format.js';
import { designOf, firstModel } from './first-model.js';
import { ARCHITECTURES } from './networks/architectures.js';
import type { Architecture } from './networks/names.js';
import { Trainer, weightsOf, withWeights } from './trainer.js';
import { requireUnoccupied } from './unoccupied.js';

/** A setting that is left out comes from the checkpoint when a run resumes, and otherwise from the defaults. */
export interface TrainOptions {
  readonly architecture?: Architecture;
  /** A bundled model or a model folder, whose vocabulary and weights the run starts from. */
  readonly from?: string;
  readonly seed?: number;
  readonly batchSize?: number;
  readonly width?: number;
  readonly layers?: number;
  readonly epochs?: number;
  readonly threads?: number;
  /** Stops after the current step, with a checkpoint. */
  readonly signal?: AbortSignal;
  readonly onStep?: (progress: TrainProgress) => void;
}

export interface TrainProgress {
  readonly step: number;
  readonly steps: number;
  /** The mean cross-entropy of a name in this step's batch. */
  readonly loss: number;
}

const DEFAULT_EPOCHS = 1;
/** The learning rate of a run that starts from trained weights, as a share of the usual one. */
const INHERITED_RATE = 0.3;
const CHECKPOINT_INTERVAL_MS = 120_000;

/** Trains a summarizer into the folder `out`, or goes on from the checkpoint there. */
export async function train(
  corpus: string,
  out: string,
  options: TrainOptions = {},
): Promise<{ step: number; steps: number }> {
  const { threads = availableParallelism(), signal, onStep } = options;
  const saved = await readCheckpoint(out);
  const parent =
    saved || options.from === undefined ? undefined : await readModelFolder(folderOf(options.from, {}));
  const recipe = recipeFor((await readSummary(corpus)).digest, out, options, saved, parent);
  const functions = await loadSplit(corpus, 'train');
  if (!functions.length) throw new InputError(`${corpus}: the training split has no functions`);

  const epochs = options.epochs ?? saved?.epochs ?? DEFAULT_EPOCHS;
  const steps = Math.ceil((epochs * functions.length) / recipe.batchSize);
  if (saved && saved.step > steps) throw new InputError(`${out}: has already had more than ${epochs} epochs`);
  const model = saved?.model ?? (await firstModel(functions, recipe, parent));
  let { step, state } = saved ?? { step: 0, state: weightsOf(model.graph) };
  const save = async () => {
    await writeCheckpoint(out, { recipe, epochs, step, model, state });
    await writeModelFolder(out, { ...model, graph: withWeights(model.graph, state) });
  };
  // Saving first shows at once whether the folder can be written.
  await save();

  const peakRate = recipe.from === undefined ? 1 : INHERITED_RATE;
  const batches = new Batches(functions, model, recipe.batchSize, recipe.seed);
  const trainer = await Trainer.open(
    withLoss(model.graph),
    probeBatch(model),
    Math.min(threads, RUNS_PER_STEP),
    threads,
  );
  try {
    let savedAt = performance.now();
    while (step < steps && !signal?.aborted) {
      const result = await trainer.step(state, batches.at(step), step, peakRate * rateAt(step, steps));
      state = result.state;
      step++;
      onStep?.({ step, steps, loss: result.loss / recipe.batchSize });
      if (performance.now() - savedAt > CHECKPOINT_INTERVAL_MS) {
        await save();
        savedAt = performance.now();
      }
    }
    await save();
    return { step, steps };
  } finally {
    await trainer.close();
  }
}

/** A short warm-up, a plateau, then a straight line to zero over the second half. */
function rateAt(step: number, steps: number): number {
  const warmUp = Math.min(60, steps / 10);
  return Math.min(1, (step + 1) / warmUp, (2 * (steps - step)) / steps);
}

function recipeFor(
  corpus: string,
  out: string,
  options: TrainOptions,
  saved?: Checkpoint,
  parent?: StoredModel,
): Recipe {
  if (!saved) requireUnoccupied(MODEL_FILES.map((file) => join(out, file)));
  if (saved && saved.recipe.corpus !== corpus)
    throw new InputError(`${out}: was trained on another corpus; choose another folder`);
  if (saved && options.from !== undefined && options.from !== saved.recipe.from)
    throw new InputError(
      `${out}: was started from ${saved.recipe.from ?? 'scratch'}, not from ${options.from}`,
    );
  const inherited = parent && designOf(parent);
  const architecture = options.architecture ?? (saved?.recipe ?? inherited)?.architecture ?? 'transformer';
  if (saved && architecture !== saved.recipe.architecture)
    throw new InputError(`${out}: holds a ${saved.recipe.architecture}, not a ${architecture}`);
  const defaults = { seed: 0, batchSize: 256, ...(inherited?.size ?? ARCHITECTURES[architecture].size) };
  const recipe = { ...defaults, from: options.from, ...saved?.recipe, corpus, architecture };
  for (const key of Object.keys(defaults) as (keyof typeof defaults)[]) {
    const asked = options[key] ?? recipe[key];
    if (saved && asked !== recipe[key])
      throw new InputError(
        `${out}: was started with ${subTokens(key).join(' ')} ${recipe[key]}, not ${asked}`,
      );
    recipe[key] = asked;
  }
  if (inherited && recipe.width !== inherited.size.width)
    throw new InputError(
      `${options.from!}: has a width of ${inherited.size.width}, so no weight of it fits ${recipe.width}`,
    );
  if (recipe.width % 4 || recipe.batchSize % RUNS_PER_STEP)
    throw new InputError('the width and the batch size must be multiples of 4');
  return recipe;
}
