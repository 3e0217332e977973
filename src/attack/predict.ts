import { InputError } from '../core/errors.js';
import { readSource } from '../core/read-source.js';
import type { Prediction, Unseen } from '../core/results.js';
import type { FunctionSelector, SourceFile } from '../core/source.js';
import { parse, programOf, requireValidSyntax, selectFunctions } from '../languages/index.js';
import type { Model } from '../models/index.js';
import type { FoundFile } from './source-files.js';
import { unseenOf } from './subject.js';

export interface FunctionPrediction extends Prediction {
  file: string;
  name: string;
  line: number;
  /** Where the function's text starts, in UTF-16 code units. */
  offset: number;
  unseen?: Unseen;
}

export interface Predictions {
  functions: FunctionPrediction[];
  /** One message for each function, or part of the file, that could not be read. */
  skipped: string[];
}

/** The model's answer for each function of a file, or for the one that `selector` picks. */
export async function predict(
  file: SourceFile,
  model: Model,
  selector: FunctionSelector = {},
): Promise<Predictions> {
  const parsed = await parse(file);
  const chosen = selectFunctions(parsed, selector);
  if (chosen.length === 1) requireValidSyntax(parsed, chosen[0]!);
  const sound = chosen.filter((fn) => fn.errorLine === undefined);
  const programs = sound.map((fn) => programOf(parsed, fn));
  const predictions = await model.predict(programs);
  const errorLines = new Set(
    [parsed.errorLine, ...chosen.map((fn) => fn.errorLine)].filter((line) => line !== undefined),
  );
  return {
    functions: sound.map((fn, i) => ({
      file: file.path,
      name: fn.name,
      line: fn.line,
      offset: fn.span.start,
      ...predictions[i]!,
      unseen: unseenOf({ parsed, fn }, model, programs[i]),
    })),
    skipped: [...errorLines].map(
      (line) => `${file.path}: the code around the syntax error at line ${line} was skipped`,
    ),
  };
}

export function joinPredictions(parts: readonly Predictions[]): Predictions {
  return {
    functions: parts.flatMap(({ functions }) => functions),
    skipped: parts.flatMap(({ skipped }) => skipped),
  };
}

/** As `predict`, for a file from `expandPaths`: one that a folder merely holds is skipped if it cannot be read. */
export async function predictFile(
  { path, named }: FoundFile,
  model: Model,
  selector: FunctionSelector = {},
): Promise<Predictions> {
  try {
    return await predict(await readSource(path), model, selector);
  } catch (error) {
    if (named || !(error instanceof InputError)) throw error;
    return { functions: [], skipped: [error.message] };
  }
}
