import { NameScore } from '../../src/core/f1.js';
import { programOf } from '../../src/languages/index.js';
import { loadModel } from '../../src/models/index.js';
import { drawFunctions, type Drawn } from '../functions.js';
import type { Sample } from './store.js';
import { PAPER_SITES, type Study } from './studies.js';

const FUNCTIONS_FOR_F1 = 3000;

/** `unseen` are all the test functions of the study's language, shuffled. */
export async function drawSample(
  { language, isNamedRight }: Study,
  name: string,
  count: number,
  unseen: readonly Drawn[],
): Promise<Sample> {
  const model = await loadModel(name, { device: 'cpu' });
  const scored = unseen.slice(0, FUNCTIONS_FOR_F1);
  const clean = new NameScore();
  (await model.predict(scored.map(({ parsed, fn }) => programOf(parsed, fn)))).forEach(({ prediction }, i) =>
    clean.add(scored[i]!.fn.name, prediction),
  );
  const judge = isNamedRight ? { namedRightBy: model } : { namedWronglyBy: model };
  const drawn = await drawFunctions({ split: 'test', language, count, ...PAPER_SITES, ...judge }, unseen);
  await model.close();
  const functions = drawn.map(({ file, fn }) => ({ file, line: fn.line, offset: fn.span.start }));
  return { model: name, cleanF1: clean.f1, functions };
}
