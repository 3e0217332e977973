import { ModelError } from '../core/errors.js';
import { sum } from '../core/lists.js';
import type { Program } from '../core/source.js';
import { LANGUAGES, parse } from '../languages/index.js';
import { checkDevices, loadModel, type Gradients, type ModelOptions } from '../models/index.js';
import { SAMPLE_PROGRAM } from '../models/sample.js';

const MOST_GRADIENT_ERROR = 0.05;
/** Models' embeddings differ in scale a thousandfold, and only a step that suits them is neither curved nor noisy. */
const STEPS = [0.002, 0.02, 0.2];
/** An embedding model's loss is flat at the unedited function. */
const SAMPLE = { ...SAMPLE_PROGRAM, unedited: SAMPLE_PROGRAM.source.replaceAll('count', 'tally') };

/** Runs each part of an installation once. Throws a `ModelError` if the model or its gradients are unsound. */
export async function checkUp(name: string, options: ModelOptions) {
  for (const { id } of LANGUAGES) await parse({ path: id, language: id, text: '' });
  const timings = await checkDevices(name, options);
  const model = await loadModel(name, { ...options, quickStart: true });
  try {
    await model.warmUp();
    const sample = { ...SAMPLE, language: model.languages?.[0] ?? SAMPLE.language };
    const { prediction } = (await model.predict([sample]))[0]!;
    const gradientError = model.gradients && (await slopeError(model.gradients, sample, prediction));
    if (gradientError !== undefined && !(gradientError < MOST_GRADIENT_ERROR))
      throw new ModelError(`${model.name}: its gradients on ${model.device} disagree with its losses`);
    return {
      node: process.version,
      platform: `${process.platform}-${process.arch}`,
      languages: LANGUAGES.map(({ id }) => id),
      model: model.name,
      task: model.task,
      facts: model.facts ?? {},
      prediction,
      gradientError,
      note: model.note,
      timings,
      device: model.device,
    };
  } finally {
    await model.close();
  }
}

/** The relative gap between the gradient's length and the loss's measured slope along it. */
async function slopeError(gradients: Gradients, sample: Program, answer: string): Promise<number> {
  const around = await gradients.neighbourhood(sample, answer);
  const length = Math.sqrt(sum(around.gradient.map((slope) => slope * slope)));
  const shifted = (by: number) =>
    around.embeddings.map((value, i) => value + (by * around.gradient[i]!) / length);
  const scores = await around.score(STEPS.flatMap((step) => [shifted(step), shifted(-step)]));
  return Math.min(
    ...STEPS.map((step, i) =>
      Math.abs((scores[2 * i]!.loss - scores[2 * i + 1]!.loss) / (2 * step) / length - 1),
    ),
  );
}
