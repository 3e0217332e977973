import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { InputError } from '../core/errors.js';
import { fileError } from '../core/read-source.js';
import { loadModel } from '../models/index.js';
import { Trainer, weightsOf } from '../training/trainer.js';
import { Data } from './data.js';
import { Destination } from './destination.js';
import { requireLabels } from './labels.js';
import { measure, warningsOn, type Measurement } from './measure.js';
import { recipeOf, type HardenOptions, type Recipe } from './options.js';
import { Rounds, type Position } from './rounds.js';
import { openTrainee } from './trainees/open.js';
import type { Trainee } from './trainees/trainee.js';

export interface HardenResult {
  /** The new model's folder. */
  model: string;
  original: string;
  recipe: Recipe;
  /** False if the run was stopped. The same call then resumes it. */
  complete: boolean;
  /** Functions read so far and in all, over every epoch. */
  done: number;
  total: number;
  steps: number;
  /** On held-out functions, each model attacked afresh by `auto`. Absent until the run is complete. */
  before?: Measurement;
  after?: Measurement;
  /** Reasons to doubt that the new model is the better one. */
  warnings: string[];
  /** One message for each file, record or function that was left out. */
  skipped: string[];
}

const CHECKPOINT_INTERVAL_MS = 120_000;

/** Trains a copy of a model to keep its answers under attack, into the new folder `out`, or resumes the run there. */
export async function harden(
  paths: readonly string[],
  out: string,
  options: HardenOptions = {},
): Promise<HardenResult> {
  const trainee = await openTrainee(options.model ?? 'summarizer', options);
  const destination = new Destination(out, options.examples, trainee.folder);
  await destination.inspect();
  try {
    return await hardenInto(destination, trainee, paths, out, options);
  } finally {
    await destination.close();
  }
}

async function hardenInto(
  destination: Destination,
  trainee: Trainee,
  paths: readonly string[],
  out: string,
  options: HardenOptions,
): Promise<HardenResult> {
  const { threads = availableParallelism(), signal, onProgress } = options;
  const original = trainee.name;
  const recipe = recipeOf(options, trainee.defaults);
  const begunWith = (await destination.inspect())?.identity.data;
  const { training, heldOut, digest } = await Data.open(paths, options, recipe.seed, begunWith);
  await requireLabels(training, trainee, paths);
  await requireLabels(heldOut, trainee, options.heldOut ?? paths);

  const objective = trainee.objective(recipe);
  const trainer = await Trainer.open(
    objective,
    trainee.probe(),
    Math.min(threads, trainee.mostWorkers),
    threads,
  );
  const rounds = new Rounds(trainee, trainer, training, recipe, { ...options, scratch: destination.scratch });
  let position: Position = { done: 0, step: 0, state: weightsOf(objective) };
  try {
    // As in `train`, a run that resumes may be given more or fewer epochs.
    const settings = { model: trainee.digest, data: digest, ...recipe, epochs: undefined };
    position = (await destination.begin(settings)) ?? position;
    if (position.done > rounds.total)
      throw new InputError(`${out}: has already had more than ${recipe.epochs} epochs`);
    position = await runFrom(position, rounds, destination);
  } finally {
    await trainer.close();
  }
  const { done, step: steps } = position;
  const reached = { model: out, original, recipe, done, total: rounds.total, steps };
  const stopped = () => ({ ...reached, complete: false, warnings: [], skipped: [...training.skipped] });
  if (done < rounds.total) return stopped();
  if (!steps) {
    await destination.abandon();
    throw new InputError(`no edit of the chosen kinds changes what ${original} reads of these functions`);
  }
  await trainee.save(position.state, out).catch((error: unknown) => Promise.reject(fileError(out, error)));

  const { k, allowUnproven, seed } = recipe;
  // Resolved, so that a folder with a bundled model's name is not taken for that model.
  // The new model has no generator, so the original is attacked without its own.
  const opening = [original, resolve(out)].map(
    (name) => () => loadModel(name, { ...options, device: 'cpu', generator: 'none' }),
  );
  const limit = options.limit ?? trainee.defaults.limit;
  const [before, after] = (await measure(
    opening,
    heldOut,
    limit,
    { k, allowUnproven, seed, signal },
    (side, done, total) =>
      onProgress?.({ stage: side ? 'testing the hardened model' : 'testing the original', done, total }),
  )) as [Measurement, Measurement];
  if (signal?.aborted) return stopped();
  await destination.finish({ formatVersion: 1, original, recipe, steps, before, after });
  return { ...stopped(), complete: true, before, after, warnings: warningsOn(before, after) };
}

/** Until the end, a stop or an error, and leaves a checkpoint there. */
async function runFrom(position: Position, rounds: Rounds, destination: Destination): Promise<Position> {
  let savedAt = performance.now();
  // Before a first round is done there is nothing to keep, and nobody is bound to a wrong option.
  const save = async () => position.done && (await destination.checkpoint(position));
  try {
    while (position.done < rounds.total) {
      const round = await rounds.next(position);
      if (!round) break;
      // This marks the file of examples as the run's own, before there is one.
      if (!position.done) await destination.checkpoint(position);
      await destination.export(round.found);
      position = round.position;
      if (performance.now() - savedAt < CHECKPOINT_INTERVAL_MS) continue;
      await save();
      savedAt = performance.now();
    }
  } catch (error) {
    await Promise.allSettled([save()]);
    throw error;
  }
  await save();
  return position;
}
