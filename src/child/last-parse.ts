import { isDeepStrictEqual } from 'node:util';
import { type Subject, subjectIn } from '../attack/subject.js';
import type { FunctionSelector, SourceFile } from '../core/source.js';
import { parse, type ParsedFile } from '../languages/index.js';

let last: { file: SourceFile; parsed: Promise<ParsedFile> } | undefined;

/** Jobs come in runs on one text, and parsing a long file takes longer than most of them. */
export function parseOnce(file: SourceFile): Promise<ParsedFile> {
  if (!last || !isDeepStrictEqual(last.file, file)) last = { file, parsed: parse(file) };
  return last.parsed;
}

export async function findSubject(file: SourceFile, selector: FunctionSelector): Promise<Subject> {
  return subjectIn(await parseOnce(file), selector);
}
