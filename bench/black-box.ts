// `black-box` beside ALERT's greedy phase: the same functions, renames, words and k, and one oracle that counts.
import { program } from '@commander-js/extra-typings';
import { attackSubject, type AttackOptions } from '../src/attack/index.js';
import { count } from '../src/cli/options.js';
import { RENAME_KINDS } from '../src/core/kinds.js';
import { sum } from '../src/core/lists.js';
import { loadModel, type Model } from '../src/models/index.js';
import { scoreOf } from '../src/models/remote/answer.js';
import { METHODS, type Method } from '../src/search/index.js';
import { defaultWords } from '../src/transforms/index.js';
import { printHeading, printRow, rate } from './figures.js';
import { drawFunctions } from './functions.js';
import { greedyRename, MASK } from './greedy-rename.js';

const options = program
  .option('--model <name>', 'as for the command line', 'summarizer')
  .option('--functions <n>', 'how many to attack', count, 200)
  .option('--substitutes <n>', "the peer's words for each variable; ALERT takes 30 to 60", count, 30)
  .parse()
  .opts();

const model = await loadModel(options.model, { device: 'cpu', threads: 1 });
const kinds = RENAME_KINDS;
// Like ALERT, it attacks only what the model gets right, where that can be told.
const namedRightBy = model.task === 'summarize' ? model : undefined;
const functions = await drawFunctions({
  split: 'test',
  language: 'python',
  count: options.functions,
  kinds,
  namedRightBy,
});
const words = [...new Set([MASK, ...defaultWords(functions[0]!.parsed.language)])];

/** The same model, with nothing left of a score but whether the answer stands. */
const labelsOnly = Object.create(model) as Model;
labelsOnly.score = async (programs, answer) =>
  (await model.score(programs, answer)).map(({ margin }) =>
    scoreOf({ prediction: margin > 0 ? answer : '' }, answer),
  );

const GREEDY = 'greedy' as Method;
METHODS[GREEDY] = greedyRename(options.substitutes);

printHeading(`${functions.length} unseen functions, ${options.model}`, [
  'Method',
  'Sees',
  'k',
  'Flipped',
  'Edits a flip',
  'Queries a flip',
]);
for (const k of [1, 'all'] as const) {
  await measure(model, { method: GREEDY, k });
  await measure(model, { method: 'black-box', k });
  await measure(labelsOnly, { method: 'black-box', k });
}
await model.close();

/** Queries a flip are all queries, those for minimising and for functions that survive included, over the flips. */
async function measure(
  attacked: Model,
  settings: Required<Pick<AttackOptions, 'method' | 'k'>>,
): Promise<void> {
  const results = [];
  for (const [seed, subject] of functions.entries())
    results.push(await attackSubject(subject, attacked, { ...settings, kinds, words, seed }));
  const flips = results.filter(({ flipped }) => flipped);
  printRow([
    settings.method,
    attacked === model ? 'scores' : 'labels',
    settings.k,
    rate(flips.length, results.length),
    (sum(flips.map(({ edits }) => edits.length)) / flips.length).toFixed(2),
    (sum(results.map(({ queries }) => queries)) / flips.length).toFixed(1),
  ]);
}
