// The learned generator beside auto and random search, against the detector, on a split from bench/detector/data.ts.
// npx tsx bench/generator.ts DATA [--split test] [--budgets 4,32] [--only-auto] [--generator FOLDER]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { anchorsOf } from '../src/attack/proposals.js';
import { sum } from '../src/core/lists.js';
import type { AttackResult } from '../src/core/results.js';
import { attemptsOn } from '../src/generator/attempts.js';
import { Data } from '../src/harden/data.js';
import { readText } from '../src/models/classifier/text.js';
import { loadModel } from '../src/models/index.js';
import { findSites } from '../src/transforms/index.js';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    split: { type: 'string', default: 'test' },
    budgets: { type: 'string', default: '4,32' },
    'only-auto': { type: 'boolean' },
    generator: { type: 'string' },
  },
});
const pathOf = (split: string) => join(positionals[0]!, `${split}.jsonl`);
const { heldOut } = await Data.open([pathOf('train')], { heldOut: [pathOf(options.split)] }, 0);
const samples = await heldOut.read(0, heldOut.size);
const tokens = sum(samples.map(({ program }) => readText(program.source).length));
const perSecond = (seconds: number) => Math.round(tokens / seconds);

const open = (generator?: string) => loadModel('detector', { device: 'cpu', threads: 1, generator });
const [plain, guided] = [await open('none'), await open(options.generator)];

const asked = samples.map((sample) => ({
  ...sample,
  anchors: anchorsOf({ ...sample, ...findSites(sample.parsed, sample.fn, {}) }),
}));
const started = performance.now();
for (const { program, anchors } of asked)
  await guided.generator!.propose(program.source, anchors, 'vulnerable');
console.log(`${samples.length} functions, ${tokens} tokens`);
console.log(`The generator's pass alone: ${perSecond((performance.now() - started) / 1000)} tokens a second`);

const searches = [
  { name: 'auto without it', model: plain, method: 'auto' },
  { name: 'auto with it', model: guided, method: 'auto' },
  { name: 'learned', model: guided, method: 'learned' },
  { name: 'random', model: plain, method: 'random' },
] as const;
for (const budget of options.budgets.split(',').map(Number)) {
  const rows = [];
  let first: AttackResult[] | undefined;
  for (const { name, model, method } of searches.slice(0, options['only-auto'] ? 2 : undefined)) {
    const attempts = await attemptsOn(samples, model, {
      method,
      budget,
      iterations: method === 'auto' ? undefined : budget,
    });
    const baseline = (first ??= attempts);
    rows.push({
      budget,
      search: name,
      flipped: `${attempts.filter(({ flipped }) => flipped).length} of ${attempts.length}`,
      gained: attempts.filter(({ flipped }, i) => flipped && !baseline[i]!.flipped).length,
      lost: attempts.filter(({ flipped }, i) => !flipped && baseline[i]!.flipped).length,
      'mean queries': (sum(attempts.map(({ queries }) => queries)) / attempts.length).toFixed(1),
      'tokens a second': perSecond(sum(attempts.map(({ seconds }) => seconds))),
    });
  }
  console.table(rows);
}
