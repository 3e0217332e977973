import { contains } from '../../core/span.js';
import { parse, parseSnippet, type FunctionInfo, type ParsedFile } from '../../languages/index.js';
import { nameOfMaterial, type Code } from './jobs.js';

/** The functions of a file or a record that an audit takes. */
export interface Listing {
  readonly parsed: ParsedFile;
  /** By their ids. */
  readonly functions: ReadonlyMap<string, FunctionInfo>;
  /** How many lines and characters were put before the user's text. */
  readonly addedLines: number;
  readonly addedLength: number;
  readonly skipped: string[];
}

export async function listingOf(code: Code): Promise<Listing> {
  const name = nameOfMaterial(code);
  const isRecord = code.record !== undefined;
  const { parsed, before } = isRecord
    ? await parseSnippet({ ...code.file, path: name })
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
  return { parsed, functions, addedLines, addedLength: before.length, skipped };
}
