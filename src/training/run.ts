// One training run, whatever the task: its folder, its checkpoints and its schedule.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../core/errors.js';
import { MODEL_FILES, readJudge, writeModelFolder, type StoredModel } from '../models/folder.js';
import { folderOf } from '../models/load.js';
import { Batches, RUNS_PER_STEP } from './batches.js';
import { readCheckpoint, writeCheckpoint, type Checkpoint } from './checkpoint.js';
import type { Course, Sized } from './courses/course.js';
import { requireUnoccupied, whileLocked } from './output-folder.js';
import { newRecipe, resumedRecipe } from './recipe.js';
import { Trainer, weightsOf, withWeights } from './trainer.js';

/** A setting that is left out comes from the checkpoint when a run resumes, and otherwise from the defaults. */
export interface RunOptions {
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

export interface Reached {
  readonly step: number;
  readonly steps: number;
}

export interface TrainProgress extends Reached {
  /** The mean cross-entropy of an answer in this step's batch. */
  readonly loss: number;
}

/** The learning rate of a run that starts from trained weights, as a share of the usual one. */
const INHERITED_RATE = 0.3;
const CHECKPOINT_INTERVAL_MS = 120_000;

/** Trains a model into the folder `out`, or goes on from the checkpoint there. */
export function runCourse<Model extends StoredModel, Example extends Sized>(
  course: Course<Model, Example>,
  out: string,
  options: RunOptions,
): Promise<Reached> {
  return whileLocked(out, 'training run', async (lock) =>
    runFrom(await startOf(course, out, options), course, options, async (checkpoint) => {
      lock.require();
      await writeCheckpoint(out, checkpoint);
      const { model, state } = checkpoint;
      await writeModelFolder(out, { ...model, graph: withWeights(model.graph, state) });
    }),
  );
}

async function startOf(
  course: Course<StoredModel, Sized>,
  out: string,
  options: RunOptions,
): Promise<Checkpoint> {
  const saved = await readCheckpoint(out);
  if (saved) {
    const { architecture } = course.defaults(undefined, saved.recipe.architecture);
    const recipe = resumedRecipe(out, saved.recipe, { ...options, corpus: course.digest, architecture });
    const resumed = { ...saved, recipe, epochs: options.epochs ?? saved.epochs };
    if (saved.step > stepsOf(resumed, course.size))
      throw new InputError(`${out}: has already had more than ${resumed.epochs} epochs`);
    return resumed;
  }
  requireUnoccupied(MODEL_FILES.map((file) => join(out, file)));
  const from = options.from ?? (options.width === undefined ? course.parent : undefined);
  const parent = from === undefined ? undefined : await readJudge(folderOf(from, {}));
  const { epochs, ...defaults } = course.defaults(parent);
  const recipe = newRecipe({ ...defaults, corpus: course.digest, from }, options, parent);
  const model = await course.firstModel(recipe, parent);
  return { recipe, epochs: options.epochs ?? epochs, step: 0, model, state: weightsOf(model.graph) };
}

async function runFrom(
  start: Checkpoint,
  course: Course<StoredModel, Sized>,
  { threads = availableParallelism(), signal, onStep }: RunOptions,
  save: (checkpoint: Checkpoint) => Promise<void>,
): Promise<Reached> {
  // Saving first shows at once whether the folder can be written.
  await save(start);
  const { batchSize, seed, from } = start.recipe;
  const steps = stepsOf(start, course.size);
  const peakRate = from === undefined ? 1 : INHERITED_RATE;
  const lessons = course.lessons(start.model);
  const batches = new Batches(lessons, course.size, batchSize, seed);
  const probe = lessons.feeds([lessons.sample, lessons.sample]);
  const trainer = await Trainer.open(lessons.objective, probe, Math.min(threads, RUNS_PER_STEP), threads);
  try {
    let { step, state } = start;
    let savedAt = performance.now();
    while (step < steps && !signal?.aborted) {
      const result = await trainer.step(state, batches.at(step), step, peakRate * rateAt(step, steps));
      state = result.state;
      step++;
      onStep?.({ step, steps, loss: result.loss / batchSize });
      if (performance.now() - savedAt > CHECKPOINT_INTERVAL_MS) {
        await save({ ...start, step, state });
        savedAt = performance.now();
      }
    }
    await save({ ...start, step, state });
    return { step, steps };
  } finally {
    await trainer.close();
  }
}

const stepsOf = ({ epochs, recipe }: Checkpoint, size: number) =>
  Math.ceil((epochs * size) / recipe.batchSize);

/** A short warm-up, a plateau, then a straight line to zero over the second half. */
function rateAt(step: number, steps: number): number {
  const warmUp = Math.min(60, steps / 10);
  return Math.min(1, (step + 1) / warmUp, (2 * (steps - step)) / steps);
}
