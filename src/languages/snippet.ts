import type { SourceFile } from '../core/source.js';
import type { Setting } from './language.js';
import { parse, type ParsedFile } from './parse.js';
import { dialectOf } from './registry.js';

const BARE: Setting = ['', ''];

/** Takes the first setting in which the snippet is a sound function. Its own text is never changed. */
export async function parseSnippet(file: SourceFile): Promise<{ before: string; parsed: ParsedFile }> {
  const parseIn = async ([before, after]: Setting) => ({
    before,
    parsed: await parse({ ...file, text: before + file.text + after }),
  });
  const settings = dialectOf(file).language.settings(file.text);
  // A snippet may be a whole program, which comes first unless the language has its own place for that.
  const placesBare = settings.some(([before]) => before === '');
  for (const setting of placesBare ? settings : [BARE, ...settings]) {
    const tried = await parseIn(setting);
    if (tried.parsed.errorLine === undefined && tried.parsed.functions.length) return tried;
  }
  return parseIn(BARE);
}
