// The paper's Figure 3: the loss over a plane through a function's embeddings.
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../core/errors.js';
import { range, sum } from '../core/lists.js';
import { Random } from '../core/random.js';
import type { Landscape } from '../core/results.js';
import type { FunctionSelector, SourceFile } from '../core/source.js';
import { programOf } from '../languages/index.js';
import type { Model, Score } from '../models/index.js';
import { subjectOf } from './subject.js';

export interface LandscapeOptions extends FunctionSelector {
  readonly seed?: number;
  /** Ends the sequence early. */
  readonly signal?: AbortSignal;
}

const STEPS_EACH_WAY = 6;
const SAMPLES = 10;
/** Both are fractions of the root mean square of the embeddings' coordinates. */
const RADIUS = 0.6;
/** What the search's smoothing, 0.01 on each of 2,000 words, comes to in an embedding. */
const NOISE = 0.45;

/** Yields the raw grid first, and then again as each smoothing sample is added. Every value is a run of the model. */
export async function* landscape(
  file: SourceFile,
  model: Model,
  options: LandscapeOptions = {},
): AsyncGenerator<Landscape> {
  if (!model.gradients) throw new InputError(`${model.name} has no gradients, so it has no loss landscape`);
  const { parsed, fn } = await subjectOf(file, options);
  const program = programOf(parsed, fn);
  const around = await model.gradients.neighbourhood(
    program,
    (await model.predict([program]))[0]!.prediction,
  );

  const random = new Random(options.seed ?? 0);
  const { embeddings } = around;
  const unit = Math.sqrt(sum(embeddings.map((value) => value * value)) / embeddings.length);
  const uphill = around.gradient.map((slope) => unit * Math.sign(slope));
  const sideways = embeddings.map(() => unit * random.pick([-1, 1]));
  const steps = range(2 * STEPS_EACH_WAY + 1).map((i) => (RADIUS * (i - STEPS_EACH_WAY)) / STEPS_EACH_WAY);

  async function gridAround(centre: Float32Array): Promise<Score[][] | undefined> {
    const rows: Score[][] = [];
    for (const beta of steps) {
      await setImmediate();
      if (options.signal?.aborted) return undefined;
      rows.push(
        await around.score(
          steps.map((alpha) => centre.map((value, i) => value + alpha * uphill[i]! + beta * sideways[i]!)),
        ),
      );
    }
    return rows;
  }

  const exact = await gridAround(embeddings);
  if (!exact) return;
  const raw = exact.map((row) => row.map(({ loss }) => loss));
  const flipped = exact.map((row) => row.map(({ margin }) => margin < 0));
  yield { steps, raw, flipped, samples: 0, done: false };

  let smoothed = raw;
  for (let samples = 1; samples <= SAMPLES; samples++) {
    const noisy = await gridAround(embeddings.map((value) => value + NOISE * unit * random.normal()));
    if (!noisy) return;
    smoothed = smoothed.map((row, i) => row.map((mean, j) => mean + (noisy[i]![j]!.loss - mean) / samples));
    yield { steps, raw, flipped, smoothed, samples, done: samples === SAMPLES };
  }
}
