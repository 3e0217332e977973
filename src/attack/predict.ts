import { InputError } from '../core/errors.js';
import { sum } from '../core/lists.js';
import { readSource } from '../core/read-source.js';
import type { Prediction, Unseen } from '../core/results.js';
import type { FunctionSelector, Program, SourceFile } from '../core/source.js';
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

const FUNCTIONS_AT_ONCE = 512;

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
  return (await answer([ask(parsed, pick(parsed, selector), model)], model))[0]!;
}

/** A broken function is skipped, unless it is all that was asked for. */
function pick(parsed: ParsedFile, selector: FunctionSelector): FunctionInfo[] {
  const chosen = selectFunctions(parsed, selector);
  if (chosen.length === 1) requireValidSyntax(parsed, chosen[0]!);
  return chosen;
}

/** One file's functions, before the model has answered. It holds no syntax tree. */
interface Question {
  readonly functions: readonly Omit<FunctionPrediction, keyof Prediction>[];
  readonly programs: readonly Program[];
  readonly skipped: string[];
}

function ask(parsed: ParsedFile, chosen: readonly FunctionInfo[], model: Model): Question {
  requireLanguage(model, parsed.language.id, parsed.path);
  const sound = chosen.filter((fn) => fn.errorLine === undefined);
  const programs = sound.map((fn) => programOf(parsed, fn));
  const errorLines = new Set(
    [parsed.errorLine, ...chosen.map((fn) => fn.errorLine)].filter((line) => line !== undefined),
  );
  return {
    programs,
    functions: sound.map((fn, i) => ({
      file: parsed.path,
      name: fn.name,
      line: fn.line,
      offset: fn.span.start,
      unseen: unseenOf({ parsed, fn }, model, programs[i]),
    })),
    skipped: [...errorLines].map(
      (line) => `${parsed.path}: the code around the syntax error at line ${line} was skipped`,
    ),
  };
}

async function answer(questions: readonly Question[], model: Model): Promise<Predictions[]> {
  const predictions = await model.predict(questions.flatMap(({ programs }) => programs));
  let next = 0;
  return questions.map(({ functions, skipped }) => ({
    functions: functions.map(({ unseen, ...place }) => ({ ...place, ...predictions[next++]!, unseen })),
    skipped,
  }));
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
  isAmongSeveral = files.length > 1,
): Promise<Predictions> {
  // A model sorts what it is given by length, and so wastes less on padding. Another process shows progress sooner.
  const enough = model.device === 'external' ? 1 : FUNCTIONS_AT_ONCE;
  const parts: Predictions[] = [];
  let waiting: Question[] = [];
  onProgress(0);
  for (const { path, named } of files) {
    try {
      const parsed = await parse(await readSource(path));
      const chosen = isAmongSeveral
        ? parsed.functions.filter(({ name }) => name === (selector.function ?? name))
        : pick(parsed, selector);
      waiting.push(ask(parsed, chosen, model));
    } catch (error) {
      if (named || !(error instanceof InputError)) throw error;
      waiting.push({ functions: [], programs: [], skipped: [error.message] });
    }
    const isLast = parts.length + waiting.length === files.length;
    if (!isLast && sum(waiting.map(({ programs }) => programs.length)) < enough) continue;
    parts.push(...(await answer(waiting, model)));
    waiting = [];
    onProgress(parts.length);
  }
  return {
    functions: parts.flatMap(({ functions }) => functions),
    skipped: parts.flatMap(({ skipped }) => skipped),
  };
}
