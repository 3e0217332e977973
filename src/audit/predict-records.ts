// The model's answers for data sets, which are read as an audit reads them.
import type { FunctionPrediction } from '../attack/predict.js';
import { unseenOf } from '../attack/subject.js';
import { InputError } from '../core/errors.js';
import type { Prediction } from '../core/results.js';
import type { FunctionSelector, Program } from '../core/source.js';
import { programOf } from '../languages/index.js';
import type { Model } from '../models/index.js';
import { requireLanguage } from '../models/require-language.js';
import type { DataSetOptions } from './inputs/data-set.js';
import { Inputs, nameOf, type Unit } from './inputs/inputs.js';
import type { Code } from './work/jobs.js';
import { listingOf } from './work/listing.js';

/** A model batches functions of like length, but another process should show progress sooner. */
const RECORDS_AT_ONCE = { own: 512, external: 16 };

/** `line`, `offset` and `unseen` count within the record's code. */
export interface RecordPrediction extends FunctionPrediction {
  /** The line of the data set. */
  record: number;
  /** The record's label, after `labelMap`. */
  expected?: string;
}

interface Question {
  readonly program: Program;
  readonly about: Omit<RecordPrediction, keyof Prediction>;
}

/** `line` picks the record on that line. Records that cannot be used are skipped, unless all are. */
export async function predictRecords(
  dataSets: readonly string[],
  model: Model,
  options: DataSetOptions & FunctionSelector,
  onProgress: (done: number, total: number) => void,
): Promise<{ functions: RecordPrediction[]; skipped: string[] }> {
  const inputs = await Inputs.list(dataSets, options);
  const { skipped } = inputs;
  const units = inputs.units.filter(
    ({ place }) => options.line === undefined || place?.line === options.line,
  );
  const step = model.device === 'external' ? RECORDS_AT_ONCE.external : RECORDS_AT_ONCE.own;
  const functions: RecordPrediction[] = [];
  let hasFunctions = false;
  for (let done = 0; done < units.length; done += step) {
    onProgress(done, units.length);
    const questions: Question[] = [];
    for (const unit of units.slice(done, done + step))
      questions.push(...(await questionsOf(unit, inputs, model)));
    hasFunctions ||= questions.length > 0;
    const asked = questions.filter(({ about: { name } }) => name === (options.function ?? name));
    const answers = await model.predict(asked.map(({ program }) => program));
    asked.forEach(({ about }, i) => functions.push({ ...about, ...answers[i]! }));
  }
  onProgress(units.length, units.length);
  if (hasFunctions) return { functions, skipped };
  const where = options.line === undefined ? '' : ` on line ${options.line}`;
  throw new InputError(skipped[0] ?? `${dataSets.join(', ')}: no record${where}`);
}

async function questionsOf(unit: Unit, inputs: Inputs, model: Model): Promise<Question[]> {
  try {
    if (unit.passedOver) throw new InputError(unit.passedOver);
    const { expected, ...code } = await inputs.load(unit);
    const { parsed, functions, addedLines, addedLength, skipped } = await listingOf(code as Code);
    requireLanguage(model, parsed.language.id, nameOf(unit));
    inputs.skipped.push(...skipped);
    return [...functions.values()].map((fn) => {
      const unseen = unseenOf({ parsed, fn }, model);
      return {
        program: programOf(parsed, fn),
        about: {
          ...{ file: unit.path, record: unit.place!.line, name: fn.name, expected },
          ...{ line: fn.line - addedLines, offset: fn.span.start - addedLength },
          unseen: unseen && { ...unseen, fromLine: unseen.fromLine - addedLines },
        },
      };
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    inputs.skipped.push(error.message);
    return [];
  }
}
