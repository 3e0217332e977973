import { expectedFor, readRecord, type DataSetOptions } from '../audit/inputs/data-set.js';
import { InputError } from '../core/errors.js';
import type { Program } from '../core/source.js';
import { dialectOf } from '../languages/registry.js';
import { filledLines } from './filled-lines.js';

export interface Labelled extends Program {
  readonly label: string;
}

/** Reads a JSON Lines data set. A record that cannot be used is an error, since leaving it out would skew the model. */
export async function readLabelled(path: string, options: DataSetOptions = {}): Promise<Labelled[]> {
  const functions: Labelled[] = [];
  for await (const line of filledLines(path)) {
    const record = readRecord(line, options);
    const label = expectedFor(record.label, options);
    if (label === undefined)
      throw new InputError(
        `${line.path}: no label in a field "${options.labelField ?? 'label'}"; use --label-field`,
      );
    functions.push({
      language: dialectOf({ path: '', ...record }).language.id,
      name: '',
      source: record.text,
      label,
    });
  }
  return functions;
}
