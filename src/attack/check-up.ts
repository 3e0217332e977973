import type { DeviceChoice } from '../core/devices.js';
import { ModelError } from '../core/errors.js';
import { sum } from '../core/lists.js';
import { LANGUAGES, parse } from '../languages/index.js';
import { checkDevices, loadModel, type Gradients } from '../models/index.js';
import { SAMPLE_PROGRAM } from '../models/summarizer/sample.js';

const MOST_GRADIENT_ERROR = 0.05;

/** Runs each part of an installation once. Throws a `ModelError` if the model or its gradients are unsound. */
export async function checkUp(name: string, device: DeviceChoice) {
  for (const { id } of LANGUAGES) await parse({ path: id, language: id, text: '' });
  const { timings } = await checkDevices(name);
  const model = await loadModel(name, { device });
  try {
    const { prediction } = (await model.predict([SAMPLE_PROGRAM]))[0]!;
    const gradientError = model.gradients ? await slopeError(model.gradients, prediction) : 0;
    if (!(gradientError < MOST_GRADIENT_ERROR))
      throw new ModelError(`${name}: its gradients on ${model.device} disagree with its losses`);
    return {
      node: process.version,
      platform: `${process.platform}-${process.arch}`,
      languages: LANGUAGES.map(({ id }) => id),
      model: name,
      prediction,
      gradientError,
      timings,
      device: model.device,
    };
  } finally {
    await model.close();
  }
}

/** The relative gap between the gradient's length and the loss's measured slope along it. */
async function slopeError(gradients: Gradients, answer: string): Promise<number> {
  const around = await gradients.neighbourhood(SAMPLE_PROGRAM, answer);
  const length = Math.sqrt(sum(around.gradient.map((slope) => slope * slope)));
  const STEP = 0.002;
  const shifted = (by: number) =>
    around.embeddings.map((value, i) => value + (by * around.gradient[i]!) / length);
  const [ahead, behind] = await around.score([shifted(STEP), shifted(-STEP)]);
  return Math.abs((ahead!.loss - behind!.loss) / (2 * STEP) / length - 1);
}
