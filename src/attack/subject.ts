import { InputError } from '../core/errors.js';
import type { Unseen } from '../core/results.js';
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

/** The function under attack, in its file. */
export interface Subject {
  readonly parsed: ParsedFile;
  readonly fn: FunctionInfo;
}

/** The function that a selector picks, or the file's first. */
export async function subjectOf(file: SourceFile, selector: FunctionSelector): Promise<Subject> {
  return subjectIn(await parse(file), selector);
}

export function subjectIn(parsed: ParsedFile, selector: FunctionSelector): Subject {
  const [fn] = selectFunctions(parsed, selector);
  if (!fn) {
    const hint =
      parsed.errorLine === undefined ? '' : ` (the file has a syntax error at line ${parsed.errorLine})`;
    throw new InputError(`${parsed.path}: no function found${hint}`);
  }
  requireValidSyntax(parsed, fn);
  return { parsed, fn };
}

/** A model remembers its reading of a program, so pass the one that it has seen. */
export function unseenOf(
  { parsed, fn }: Subject,
  model: Model,
  program = programOf(parsed, fn),
): Unseen | undefined {
  const overflow = model.overflow(program);
  return (
    overflow && {
      fromLine: parsed.syntax.lines.lineAt(fn.span.start + overflow.offset),
      tokens: overflow.tokens,
    }
  );
}
