import type { Subject } from '../../attack/subject.js';
import type { Variant } from '../../core/results.js';
import { parse, programOf } from '../../languages/index.js';

/** A function's text in a variant of its file. */
export async function editedText({ parsed, fn }: Subject, { source, edits }: Variant): Promise<string> {
  // Only a field's rename reaches outside the function, so a large file is seldom parsed again.
  if (edits.every(({ kind }) => kind !== 'rename-field'))
    return source.slice(fn.span.start, fn.span.end + source.length - parsed.text.length).trimEnd();
  const changed = await parse({ ...parsed.syntax.file, text: source }, parsed);
  return programOf(changed, changed.functions[parsed.functions.indexOf(fn)]!).source;
}
