// `npx tsx bench/reward.ts [COUNT] [MODEL]`: what each budget of the reward finds and costs, on unseen Python functions.
import { sum } from '../src/core/lists.js';
import { programOf } from '../src/languages/index.js';
import { loadModel } from '../src/models/index.js';
import { reward, Sandbox, type Reward, type RewardOptions } from '../src/reward/index.js';
import { MACHINE, median, milliseconds, printHeading, printRow } from './figures.js';
import { shuffledFunctions } from './functions.js';

/** About what a policy writes. */
const MOST_LINES = 15;
const SETTINGS: readonly RewardOptions[] = [
  { perturbation: 'none' },
  { perturbation: 'fixed' },
  ...[8, 24, 96].map((budget) => ({ budget })),
];

const [count = '100', name = 'detector'] = process.argv.slice(2);
const model = await loadModel(name, { device: 'cpu', threads: 1 });
const files = (await shuffledFunctions({ split: 'validation', language: 'python' }))
  .filter(({ parsed, fn }) => !parsed.syntax.lines.indentAt(fn.span.start))
  .map(({ parsed, fn }) => ({ path: 'program.py', text: programOf(parsed, fn).source }))
  .filter(({ text }) => text.split('\n').length <= MOST_LINES)
  .slice(0, Number(count));
await reward(files[0]!, model);

printHeading(`${files.length} functions, one thread (${MACHINE})`, [
  'Perturbation',
  'Mean worst loss',
  'Still safe',
  'Median ms',
]);
for (const options of SETTINGS) {
  const [rewards, times]: [Reward[], number[]] = [[], []];
  for (const file of files)
    times.push(await milliseconds(async () => rewards.push(await reward(file, model, options))));
  printRow([
    options.perturbation ?? `search, budget ${options.budget!}`,
    (sum(rewards.map(({ worst }) => worst.loss)) / files.length).toFixed(2),
    rewards.filter(({ worst }) => worst.secure).length,
    median(times).toFixed(0),
  ]);
}
await model.close();

const sandbox = await Sandbox.open();
const times: number[] = [];
for (let i = 0; i < 20; i++)
  times.push(await milliseconds(() => sandbox.run('x = 1', ['assert x', 'assert x > 0', 'assert x < 2'])));
console.log(`\nThe sandbox, for a program with three tests: ${median(times).toFixed(0)} ms`);
