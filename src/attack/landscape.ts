// The paper's Figure 3: the loss over a plane through a function's embeddings.
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../core/errors.js';
import { chunks, range, sum } from '../core/lists.js';
import { Random } from '../core/random.js';
import type { Landscape } from '../core/results.js';
import type { FunctionSelector, SourceFile } from '../core/source.js';
import { programOf } from '../languages/index.js';
import { batchSizes } from '../models/batching.js';
import type { Model, Score } from '../models/index.js';
import { requireLanguage } from '../models/require-language.js';
import { subjectOf, type Subject } from './subject.js';

export interface LandscapeOptions extends FunctionSelector {
  readonly seed?: number;
  /** Ends the sequence early. */
  readonly signal?: AbortSignal;
}

const STEPS_EACH_WAY = 6;
/** From coarse to fine: 5, 7 and 13 points a side. No point is scored twice. */
const STRIDES = [3, 2, 1];
/** A wider model gets smaller batches, so that a cancel is heard as soon. */
const WIDTH_OF_A_TOKEN = 96;
const SAMPLES = 10;
/** Both are fractions of the root mean square of the embeddings' coordinates. */
const RADIUS = 0.6;
/** What the search's smoothing, 0.01 on each of 2,000 words, comes to in an embedding. */
const NOISE = 0.45;

/** Yields the raw grid from coarse to fine, and then again with each smoothing sample. Every value is a run of the model. */
export async function* landscape(
  file: SourceFile,
  model: Model,
  options: LandscapeOptions = {},
): AsyncGenerator<Landscape> {
  yield* landscapeOf(await subjectOf(file, options), model, options);
}

export async function* landscapeOf(
  { parsed, fn }: Subject,
  model: Model,
  options: LandscapeOptions = {},
): AsyncGenerator<Landscape> {
  requireLanguage(model, parsed.language.id, parsed.path);
  // Only then does a model know whether it has gradients.
  await model.warmUp();
  if (!model.gradients) throw new InputError(`${model.name} has no gradients, so it has no loss landscape`);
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

  const batchSize = Math.ceil((WIDTH_OF_A_TOKEN * batchSizes(model.device).tokens) / embeddings.length);

  /** Fills in the scores that a grid lacks, at every `stride`th step. Undefined if cancelled. */
  async function gridAround(centre: Float32Array, stride = 1, known = new Map<number, Score>()) {
    const taken = range(steps.length).filter((i) => i % stride === 0);
    const grid = taken.map((row) => taken.map((column) => row * steps.length + column));
    for (const batch of chunks(
      grid.flat().filter((cell) => !known.has(cell)),
      batchSize,
    )) {
      await setImmediate();
      if (options.signal?.aborted) return undefined;
      const points = batch.map((cell) => {
        const [alpha, beta] = [steps[cell % steps.length]!, steps[Math.floor(cell / steps.length)]!];
        return centre.map((value, i) => value + alpha * uphill[i]! + beta * sideways[i]!);
      });
      (await around.score(points)).forEach((score, i) => known.set(batch[i]!, score));
    }
    const each = <Value>(read: (score: Score) => Value) =>
      grid.map((row) => row.map((cell) => read(known.get(cell)!)));
    return {
      steps: taken.map((i) => steps[i]!),
      raw: each(({ loss }) => loss),
      margins: each(({ margin }) => margin),
      flipped: each(({ margin }) => margin < 0),
    };
  }

  const known = new Map<number, Score>();
  let exact: Awaited<ReturnType<typeof gridAround>>;
  for (const stride of STRIDES) {
    exact = await gridAround(embeddings, stride, known);
    if (!exact) return;
    yield { ...exact, samples: 0, done: false };
  }

  let smoothed = exact!.raw;
  for (let samples = 1; samples <= SAMPLES; samples++) {
    const noisy = await gridAround(embeddings.map((value) => value + NOISE * unit * random.normal()));
    if (!noisy) return;
    smoothed = smoothed.map((row, i) => row.map((mean, j) => mean + (noisy.raw[i]![j]! - mean) / samples));
    yield { ...exact!, smoothed, samples, done: samples === SAMPLES };
  }
}
