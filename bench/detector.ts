// The detector beside TF-IDF, on a split from bench/detector/data.ts. PYTHON must have scikit-learn.
// npx tsx bench/detector.ts DATA [validation|test] [CORPUS]
import { execa } from 'execa';
import { join } from 'node:path';
import * as z from 'zod';
import { groupBy } from '../src/core/collections.js';
import { range, sum } from '../src/core/lists.js';
import { Random } from '../src/core/random.js';
import { parseJson } from '../src/core/read-json.js';
import { loadModel } from '../src/models/index.js';
import { loadSplit } from '../src/training/corpus/format.js';
import { filledLines } from '../src/training/filled-lines.js';

const RESAMPLES = 2000;
const Labelled = z.object({
  code: z.string(),
  label: z.string(),
  repository: z.string(),
  weakness: z.string(),
});

const [data = '', split = 'validation', corpus] = process.argv.slice(2);
const name = 'detector';
const records: z.infer<typeof Labelled>[] = [];
for await (const { path, text } of filledLines(join(data, `${split}.jsonl`)))
  records.push(parseJson(path, text, Labelled));

const model = await loadModel(name, { device: 'cpu', threads: 1 });
const programs = records.map(({ code }) => ({ language: 'python', name: '', source: code }));
const ours = (await model.score(programs, 'vulnerable')).map(({ margin }) => margin);
const { stdout } = await execa(process.env.PYTHON ?? 'python3', [
  join(import.meta.dirname, 'detector/tfidf.py'),
  data,
  split,
]);
const peer = parseJson('tfidf.py', stdout, z.object({ settings: z.unknown(), margins: z.array(z.number()) }));

type Measure = (margins: readonly number[], rows: readonly number[]) => number;
const isVulnerable = (row: number) => records[row]!.label === 'vulnerable';
const mean = (values: readonly number[]) => sum(values) / values.length;
const accuracy: Measure = (margins, rows) =>
  mean(rows.map((row) => Number(margins[row]! > 0 === isVulnerable(row))));
const auc: Measure = (margins, rows) => {
  const safe = rows.filter((row) => !isVulnerable(row));
  return mean(
    rows
      .filter(isVulnerable)
      .map((row) => mean(safe.map((other) => (1 + Math.sign(margins[row]! - margins[other]!)) / 2))),
  );
};

// Functions of one repository resemble each other, so whole repositories are resampled.
const all = range(records.length);
const repositories = [...groupBy(all, (row) => records[row]!.repository).values()];
const random = new Random(0);
const resamples = range(RESAMPLES).map(() => repositories.flatMap(() => random.pick(repositories)));
function withInterval(figure: (rows: readonly number[]) => number): string {
  const sorted = resamples.map(figure).sort((a, b) => a - b);
  const [low, high] = [0.025, 0.975].map((share) => sorted[Math.floor(share * RESAMPLES)]!.toFixed(3));
  return `${figure(all).toFixed(3)} (${low} to ${high})`;
}

const column = (measure: Measure) => ({
  [name]: withInterval((rows) => measure(ours, rows)),
  'TF-IDF': withInterval((rows) => measure(peer.margins, rows)),
  difference: withInterval((rows) => measure(ours, rows) - measure(peer.margins, rows)),
});
console.log(`${records.length} functions from ${repositories.length} repositories. TF-IDF:`, peer.settings);
console.table({ accuracy: column(accuracy), AUC: column(auc) });
console.table(
  [...groupBy(all, (row) => records[row]!.weakness)].map(([weakness, rows]) => ({
    weakness,
    functions: rows.length,
    [name]: accuracy(ours, rows).toFixed(2),
    'TF-IDF': accuracy(peer.margins, rows).toFixed(2),
  })),
);

if (corpus) {
  const ordinary = new Random(0)
    .shuffled(await loadSplit(corpus, 'test'))
    .filter(({ language }) => language === 'python')
    .slice(0, 1000);
  const alarms = (await model.predict(ordinary)).filter(({ prediction }) => prediction === 'vulnerable');
  console.log(
    `It calls ${alarms.length} of ${ordinary.length} functions from the corpus's test split vulnerable.`,
  );
}
