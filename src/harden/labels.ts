import { InputError } from '../core/errors.js';
import type { Model } from '../models/index.js';
import { requireLanguage } from '../models/require-language.js';
import { noFunction, type Data, type Sample } from './data.js';

export interface Labelled extends Sample {
  /** The right answer, as the model would write it; for a summarizer of names, the function's name. */
  readonly truth: string;
}

type Judge = Pick<Model, 'name' | 'task' | 'languages' | 'normalize'>;

const TRIED_AT_ONCE = 20;
const MOST_TRIED = 1000;

/** The functions whose right answer is known, and is one that the model could give. */
export function labelled(samples: readonly Sample[], model: Judge, skipped: Set<string>): Labelled[] {
  return samples.flatMap((sample) => {
    const { parsed, fn, expected } = sample;
    try {
      requireLanguage(model, parsed.language.id);
      if (model.task === 'summarize') return { ...sample, truth: fn.name };
      if (expected === undefined)
        throw new InputError(`has no label, and ${model.name} needs a data set with one; see --label-field`);
      return { ...sample, truth: model.normalize(expected) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      skipped.add(`${parsed.path}: ${error.message}`);
      return [];
    }
  });
}

/** Refuses at once the data of which no round could use anything, as after a wrong --label-field. */
export async function requireLabels(data: Data, model: Judge, paths: readonly string[]): Promise<void> {
  const reasons = new Set<string>();
  const drawn = data.shuffled(0);
  for (let start = 0; start < Math.min(data.size, MOST_TRIED); start += TRIED_AT_ONCE) {
    if (labelled(await drawn.read(start, start + TRIED_AT_ONCE), model, reasons).length) return;
  }
  throw noFunction(paths, [...reasons, ...data.skipped]);
}
