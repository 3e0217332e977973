import { type Subject, subjectIn } from '../attack/subject.js';
import type { FunctionSelector, SourceFile } from '../core/source.js';
import { parse, type ParsedFile } from '../languages/index.js';

/** Two editors side by side. */
const FILES_KEPT = 2;

interface Kept {
  text: string;
  parsed: Promise<ParsedFile>;
  /** The latest version without a syntax error, from which the next is parsed. */
  sound: Promise<ParsedFile | undefined>;
}

/** The least recently used comes first. */
const kept = new Map<string, Kept>();

/** Jobs come in runs on one text, and parsing a long file takes longer than most of them. */
export function parseOnce(file: SourceFile): Promise<ParsedFile> {
  const key = `${file.language ?? ''} ${file.path}`;
  const last = kept.get(key);
  const latest = last?.text === file.text ? last : parseAfter(file, last?.sound);
  kept.delete(key);
  kept.set(key, latest);
  if (kept.size > FILES_KEPT) kept.delete(kept.keys().next().value!);
  return latest.parsed;
}

function parseAfter(file: SourceFile, earlier?: Kept['sound']): Kept {
  const parsed = Promise.resolve(earlier).then((similar) => parse(file, similar));
  const sound = parsed.then(
    (result) => (result.errorLine === undefined ? result : earlier),
    () => earlier,
  );
  return { text: file.text, parsed, sound };
}

export async function findSubject(file: SourceFile, selector: FunctionSelector): Promise<Subject> {
  return subjectIn(await parseOnce(file), selector);
}
