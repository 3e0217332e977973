// How long listing every site of a big file takes, against its parse and against ten times the file.
// Usage: tsx bench/sites.ts
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { assetPath } from '../src/assets.js';
import type { SourceFile } from '../src/core/source.js';
import { LANGUAGES, languageOfPath, type Language } from '../src/languages/index.js';
import { parserFor } from '../src/languages/parsers.js';
import { listSites } from '../src/transforms/index.js';

const LINES = 10_000;
const MOST_PARSES = 5;

/** The language's test cases, one after another, until there are enough lines. */
async function bigFile(language: Language, lines: number): Promise<SourceFile> {
  const folder = assetPath('test', 'cases', language.id);
  const names = (await readdir(folder)).filter((name) => languageOfPath(name) && !name.endsWith('x')).sort();
  const cases = await Promise.all(names.map((name) => readFile(join(folder, name), 'utf8')));
  const parser = await parserFor(language.dialects[0]!.grammar);
  // A file that the grammar rejects as it stands is parsed twice, which ordinary code is not.
  const isRejected = (text: string) => {
    const tree = parser.parse(language.mask?.(text) ?? text)!;
    const { hasError } = tree.rootNode;
    tree.delete();
    return hasError;
  };
  // These would have whole kinds of edit refused throughout the file, which is less work.
  const round = cases
    .filter((text) => !/f_locals|__del__|eval\(|builtins|co_varnames|\r/.test(text) && !isRejected(text))
    .join('\n');
  const rounds = Math.round(lines / round.split('\n').length);
  return { path: names[0]!, text: round.repeat(rounds) };
}

/** The best run is the one that other work on the machine disturbed least. */
async function bestMilliseconds(runs: number, work: () => unknown): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return Math.min(...times);
}

const rounded = (value: number) => Number(value.toFixed(1));

const rows: Record<string, object> = {};
for (const language of LANGUAGES) {
  const [file, tenfold] = await Promise.all([bigFile(language, LINES), bigFile(language, 10 * LINES)]);
  const parser = await parserFor(language.dialects[0]!.grammar);
  const { functions } = await listSites(file);
  const parse = await bestMilliseconds(9, () => parser.parse(file.text)!.delete());
  const list = await bestMilliseconds(9, () => listSites(file));
  const listTenfold = await bestMilliseconds(3, () => listSites(tenfold));
  rows[language.id] = {
    lines: file.text.split('\n').length,
    sites: functions.flatMap(({ sites }) => sites).length,
    'parse (ms)': rounded(parse),
    'list (ms)': rounded(list),
    'list / parse': rounded(list / parse),
    'growth for 10x': rounded((10 * listTenfold * file.text.length) / (list * tenfold.text.length)),
  };
}
console.table(rows);
console.log(`Listing includes the parse. Targets: list / parse at most ${MOST_PARSES}, growth about 10.`);
