import type { SourceFile } from '../core/source.js';
import { parse, type ParsedFile } from './parse.js';

/** Text before and after a snippet, for a method that was cut out of its class or object. */
const BARE = ['', ''] as const;
const BLOCK = ['class Snippet:\n', '\n'] as const;
const BRACES = [
  ['class Snippet {\n', '\n}'],
  ['({\n', '\n})'],
] as const;

/** Takes the first setting in which the snippet is a sound function. Its own text is never changed. */
export async function parseSnippet(file: SourceFile): Promise<{ before: string; parsed: ParsedFile }> {
  const parseIn = async ([before, after]: readonly [string, string]) => ({
    before,
    parsed: await parse({ ...file, text: before + file.text + after }),
  });
  const isIndented = /[ \t]/.test(file.text[file.text.search(/\S/) - 1] ?? '');
  for (const setting of [...(isIndented ? [BLOCK] : []), BARE, ...BRACES]) {
    const tried = await parseIn(setting);
    if (tried.parsed.errorLine === undefined && tried.parsed.functions.length) return tried;
  }
  return parseIn(BARE);
}
