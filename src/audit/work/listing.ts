import { contains } from '../../core/span.js';
import { parse, type FunctionInfo, type ParsedFile } from '../../languages/index.js';
import { nameOfMaterial, type Code } from './jobs.js';

/** Text before and after a data set's snippet, for a method that was cut out of its class or object. */
const BARE = ['', ''] as const;
const BLOCK = ['class Snippet:\n', '\n'] as const;
const BRACES = [
  ['class Snippet {\n', '\n}'],
  ['({\n', '\n})'],
] as const;

/** The functions of a file or a record that an audit takes. */
export interface Listing {
  readonly parsed: ParsedFile;
  /** By their ids. */
  readonly functions: ReadonlyMap<string, FunctionInfo>;
  /** How many lines were put before the user's text. */
  readonly addedLines: number;
  readonly skipped: string[];
}

export async function listingOf(code: Code): Promise<Listing> {
  const name = nameOfMaterial(code);
  const isRecord = code.record !== undefined;
  const { parsed, before } = isRecord
    ? await parseSnippet(code)
    : { parsed: await parse(code.file), before: '' };
  const addedLines = before ? 1 : 0;
  // A record's label is about its function, not the helpers inside that.
  const taken = parsed.functions.filter(
    (fn) => !isRecord || !parsed.functions.some((outer) => outer !== fn && contains(outer.span, fn.span)),
  );
  const errorLines = new Set([parsed, ...taken].flatMap(({ errorLine }) => errorLine ?? []));
  const skipped = [...errorLines].map(
    (line) => `${name}: the code around the syntax error at line ${line} was skipped`,
  );
  if (isRecord && !taken.length && !skipped.length) skipped.push(`${name}: no function found`);
  const sound = taken.filter((fn) => fn.errorLine === undefined);
  const functions = new Map(sound.map((fn) => [`${name}#${fn.span.start - before.length}`, fn]));
  return { parsed, functions, addedLines, skipped };
}

/** Takes the first setting in which the snippet is a sound function. Its own text is never changed. */
async function parseSnippet(code: Code) {
  const { file } = code;
  const parseIn = async ([before, after]: readonly [string, string]) => ({
    before,
    parsed: await parse({ ...file, path: nameOfMaterial(code), text: before + file.text + after }),
  });
  const isIndented = /[ \t]/.test(file.text[file.text.search(/\S/) - 1] ?? '');
  for (const setting of [...(isIndented ? [BLOCK] : []), BARE, ...BRACES]) {
    const tried = await parseIn(setting);
    if (tried.parsed.errorLine === undefined && tried.parsed.functions.length) return tried;
  }
  return parseIn(BARE);
}
