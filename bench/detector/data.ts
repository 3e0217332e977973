// Writes the detector's data sets: npx tsx bench/detector/data.ts OUT CORPUS PAIRS...
// PAIRS are the .jsonl files of SVEN and SafeCoder, or folders of them.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { groupBy } from '../../src/core/collections.js';
import { range, sum } from '../../src/core/lists.js';
import { Random } from '../../src/core/random.js';
import { loadSplit } from '../../src/training/corpus/format.js';
import { splitPairs, type Pair } from './pairs.js';
import { excerpt, localsOf, modernised, renamed } from './variants.js';

/** How many lines around a change an excerpt may keep. */
const REACHES = [0, 0, 1, 1, 2, 3, 6];
/** Variants of a pair are this many over the root of its weakness's share, so that SQL does not drown the rest. */
const VARIANTS = 5;
/** A repository with more pairs gets fewer variants of each, and counts as this many. */
const FAIR_SHARE = 12;
/** Many fixes only add a check. With the pairs alone, a model learns that any code without one is vulnerable. */
const ORDINARY = { functions: 1500, mostCharacters: 500, forGenerator: 300 };

const [out = '', corpus = '', ...folders] = process.argv.slice(2);
const splits = await splitPairs(folders);

const random = new Random(0);
const names = splits.train.flatMap(({ safe }) => localsOf(safe));
const repositories = groupBy(splits.train, ({ repository }) => repository);
const weightOf = ({ repository }: Pair) => Math.min(1, FAIR_SHARE / repositories.get(repository)!.length);
const variants = [...groupBy(splits.train, ({ weakness }) => weakness).values()].flatMap((pairs) => {
  const share = sum(pairs.map(weightOf)) / sum(splits.train.map(weightOf));
  return pairs.flatMap((pair) =>
    range(Math.round((VARIANTS * weightOf(pair)) / Math.sqrt(share))).map(() =>
      renamed(modernised(excerpt(pair, random.pick(REACHES)), random), names, random),
    ),
  );
});

// The corpus's smallest split is ample, and quick to read.
const ordinary = random
  .shuffled(await loadSplit(corpus, 'validation'))
  .filter(({ language, source }) => language === 'python' && source.length <= ORDINARY.mostCharacters)
  .slice(0, ORDINARY.functions)
  .map(({ source }) => ({ code: source, label: 'safe' }));

await mkdir(out, { recursive: true });
for (const [split, pairs] of Object.entries(splits)) {
  await write(split, pairs.flatMap(recordsOf));
  console.log(
    `${split}: ${pairs.length} pairs from ${new Set(pairs.map((pair) => pair.repository)).size} repositories`,
  );
}
await write('ordinary', ordinary.slice(0, ORDINARY.forGenerator));
await write('augmented', [...[...splits.train, ...variants].flatMap(recordsOf), ...ordinary]);
console.log(`augmented: ${variants.length} more pairs, and ${ordinary.length} ordinary functions`);

function recordsOf({ repository, weakness, ...code }: Pair): object[] {
  return (['vulnerable', 'safe'] as const).map((label) => ({
    code: code[label],
    label,
    repository,
    weakness,
  }));
}

function write(name: string, records: readonly object[]): Promise<void> {
  const lines = records.map((record) => `${JSON.stringify({ ...record, language: 'python' })}\n`);
  return writeFile(join(out, `${name}.jsonl`), lines.join(''));
}
