import { isDataSet, type DataSetOptions } from '../audit/inputs/data-set.js';
import { InputError } from '../core/errors.js';
import { labelsCourse } from './courses/labels.js';
import { namesCourse } from './courses/names.js';
import { readLabelled } from './labelled.js';
import type { Architecture } from './networks/names.js';
import { runCourse, type Reached, type RunOptions } from './run.js';

export interface TrainOptions extends RunOptions, DataSetOptions {
  /** Of a summarizer. */
  readonly architecture?: Architecture;
}

/**
 * Trains a summarizer on a corpus, or a classifier on a JSON Lines data set of labelled functions, into the folder `out`.
 * It goes on from a checkpoint there.
 */
export async function train(data: string, out: string, options: TrainOptions = {}): Promise<Reached> {
  if (!isDataSet(data)) return runCourse(await namesCourse(data, options.architecture), out, options);
  if (options.architecture)
    throw new InputError(`${data}: trains a classifier, which has only one architecture`);
  return runCourse(labelsCourse(data, await readLabelled(data, options)), out, options);
}
