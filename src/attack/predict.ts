import { InputError } from '../core/errors.js';
import { readSource } from '../core/read-source.js';
import type { Prediction, Unseen } from '../core/results.js';
import type { FunctionSelector, SourceFile } from '../core/source.js';
import {
  parse,
  programOf,
  requireValidSyntax,
  selectFunctions,
  type FunctionInfo,
  type ParsedFile,
} from '../languages/index.js';
import type { Model } from '../models/index.js';
import { requireLanguage } from '../models/require-language.js';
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
  return predictChosen(parsed, pick(parsed, selector), model);
}

/** A broken function is skipped, unless it is all that was asked for. */
function pick(parsed: ParsedFile, selector: FunctionSelector): FunctionInfo[] {
  const chosen = selectFunctions(parsed, selector);
  if (chosen.length === 1) requireValidSyntax(parsed, chosen[0]!);
  return chosen;
}

async function predictChosen(
  parsed: ParsedFile,
  chosen: readonly FunctionInfo[],
  model: Model,
): Promise<Predictions> {
  requireLanguage(model, parsed.language.id, parsed.path);
  const sound = chosen.filter((fn) => fn.errorLine === undefined);
  const programs = sound.map((fn) => programOf(parsed, fn));
  const predictions = await model.predict(programs);
  const errorLines = new Set(
    [parsed.errorLine, ...chosen.map((fn) => fn.errorLine)].filter((line) => line !== undefined),
  );
  return {
    functions: sound.map((fn, i) => ({
      file: parsed.path,
      name: fn.name,
      line: fn.line,
      offset: fn.span.start,
      ...predictions[i]!,
      unseen: unseenOf({ parsed, fn }, model, programs[i]),
    })),
    skipped: [...errorLines].map(
      (line) => `${parsed.path}: the code around the syntax error at line ${line} was skipped`,
    ),
  };
}

/**
 * The answers for files from `expandPaths`. One that a folder merely holds is skipped if it cannot be read. Among several
 * files, `selector` picks every function of its name, and it is no fault that a file has none.
 */
export async function predictFiles(
  files: readonly FoundFile[],
  model: Model,
  selector: FunctionSelector,
  onProgress: (done: number) => void,
): Promise<Predictions> {
  const parts: Predictions[] = [];
  for (const { path, named } of files) {
    onProgress(parts.length);
    try {
      const parsed = await parse(await readSource(path));
      const chosen =
        files.length > 1
          ? parsed.functions.filter(({ name }) => name === (selector.function ?? name))
          : pick(parsed, selector);
      parts.push(await predictChosen(parsed, chosen, model));
    } catch (error) {
      if (named || !(error instanceof InputError)) throw error;
      parts.push({ functions: [], skipped: [error.message] });
    }
  }
  return {
    functions: parts.flatMap(({ functions }) => functions),
    skipped: parts.flatMap(({ skipped }) => skipped),
  };
}
