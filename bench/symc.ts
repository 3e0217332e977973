// The figures on symc's card, each beside the summarizer's, on unseen functions in their real files.
import { Option, program } from '@commander-js/extra-typings';
import { attackSubject } from '../src/attack/index.js';
import { stackedVariants } from '../src/audit/symmetries.js';
import { REORDERING_ROUNDS, REORDERINGS } from '../src/audit/violations.js';
import { count } from '../src/cli/options.js';
import { NameScore } from '../src/core/f1.js';
import { KINDS } from '../src/core/kinds.js';
import { range, sum } from '../src/core/lists.js';
import { Random } from '../src/core/random.js';
import type { Program } from '../src/core/source.js';
import { LANGUAGES, programOf } from '../src/languages/index.js';
import { loadModel } from '../src/models/index.js';
import type { SiteOptions } from '../src/transforms/index.js';
import { printHeading, printRow, rate } from './figures.js';
import { drawFunctions, shuffledFunctions, type Drawn } from './functions.js';

const options = program
  .option('--model <name>', 'a bundled model or a folder', 'symc')
  .addOption(new Option('--only <table>', 'one of the three').choices(['violations', 'edits', 'attacks']))
  .option('--variants <n>', 'for each row of the table of violations', count, 10_000)
  .option('--edited <n>', 'functions for each kind of edit', count, 1000)
  .option('--attacked <n>', 'functions for each attack', count, 200)
  .option('--language <id>', 'of the attacked functions', 'python')
  .parse()
  .opts();

const names = ['summarizer', options.model];
const models = await Promise.all(names.map((name) => loadModel(name, { device: 'cpu', threads: 1 })));
const split = 'test';
const pools = new Map<string, Drawn[]>();
for (const { id: language } of LANGUAGES) pools.set(language, await shuffledFunctions({ split, language }));

/** Takes from each language in turn, for as long as it has functions. */
function* inTurn(): Generator<Drawn> {
  const longest = Math.max(...[...pools.values()].map(({ length }) => length));
  for (const i of range(longest)) for (const pool of pools.values()) if (pool[i]) yield pool[i];
}

/** Each function that has variants, followed by them, until there are `wanted` variants. */
async function* families(allowed: SiteOptions, rounds: number, wanted: number): AsyncGenerator<Program[]> {
  const random = new Random(0);
  for (const drawn of inTurn()) {
    const variants = (await stackedVariants(drawn, allowed, rounds, random)).slice(0, wanted);
    if (variants.length) yield [programOf(drawn.parsed, drawn.fn), ...variants];
    if ((wanted -= variants.length) === 0) return;
  }
}

async function measureViolations(label: string, allowed: SiteOptions): Promise<void> {
  const tallies = models.map((model) => ({ model, violated: 0, largestChange: 0 }));
  let [functions, variants] = [0, 0];
  for await (const family of families(allowed, REORDERING_ROUNDS, options.variants)) {
    functions++;
    variants += family.length - 1;
    for (const tally of tallies) {
      const [before, ...after] = await tally.model.predict(family);
      if (after.some(({ prediction }) => prediction !== before!.prediction)) tally.violated++;
      const changes = after.map(({ confidence }) => Math.abs(Math.log(confidence / before!.confidence)));
      tally.largestChange = Math.max(tally.largestChange, ...changes);
    }
  }
  const rates = tallies.map(({ violated }) => `${violated}, ${rate(violated, functions)}`);
  printRow([label, functions, variants, ...rates, tallies[1]!.largestChange.toExponential(1)]);
}

async function violations(): Promise<void> {
  printHeading('Violations', [
    'Edits',
    'Functions',
    'Variants',
    ...names,
    'Largest change in log-probability',
  ]);
  await measureViolations('Reorderings', REORDERINGS);
  await measureViolations('With renames of locals', { ...REORDERINGS, kinds: ['reorder', 'rename-local'] });
}

async function edits(): Promise<void> {
  printHeading('F1 before and after random edits', ['Kind', 'Functions', ...names]);
  for (const kind of KINDS) {
    const pairs: Program[][] = [];
    for await (const pair of families({ kinds: [kind], allowUnproven: true }, 1, options.edited))
      pairs.push(pair);
    const cells: string[] = [];
    for (const model of models) {
      const scores = [new NameScore(), new NameScore()];
      const programs = pairs.flat();
      (await model.predict(programs)).forEach(({ prediction }, i) =>
        scores[i % 2]!.add(programs[i]!.name, prediction),
      );
      cells.push(scores.map(({ f1 }) => (100 * f1).toFixed(1)).join(' → '));
    }
    printRow([`\`${kind}\``, pairs.length, ...cells]);
  }
}

async function attacks(): Promise<void> {
  // Both models meet the same functions, which both name exactly right.
  const draw = { split, language: options.language } as const;
  const namedRight = await drawFunctions(
    { ...draw, count: 2 * options.attacked, namedRightBy: models[0] },
    pools.get(options.language),
  );
  const attacked = await drawFunctions(
    { ...draw, count: options.attacked, namedRightBy: models[1] },
    namedRight,
  );
  const constructors = attacked.filter(({ fn }) => fn.isConstructor).length;
  printHeading(
    `Flips of ${attacked.length} ${options.language} functions, ${constructors} of them constructors`,
    ['Search', ...names],
  );
  for (const [method, k] of [
    ['auto', 1],
    ['auto', 5],
    ['black-box', 1],
  ] as const) {
    const cells: string[] = [];
    for (const model of models) {
      const flips: number[] = [];
      for (const subject of attacked)
        flips.push(Number((await attackSubject(subject, model, { method, k })).flipped));
      cells.push(rate(sum(flips), attacked.length));
    }
    printRow([`\`${method}\`, k=${k}`, ...cells]);
  }
}

for (const [name, measure] of Object.entries({ violations, edits, attacks }))
  if ((options.only ?? name) === name) await measure();
