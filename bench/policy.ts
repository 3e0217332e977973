// The ARRS study: from one warm-up, each reward over several seeds, judged on held-out tasks. Run it again to go on
// after a stop. docs/policy-study.md defines the figures.
import { Option, program } from '@commander-js/extra-typings';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { assetPath } from '../src/assets.js';
import { count } from '../src/cli/options.js';
import { range } from '../src/core/lists.js';
import { SPLITS } from './policy/families.js';
import { learningPlot, printReport } from './policy/report.js';
import { ARMS, Study, type Arm, type Outcome } from './policy/study.js';

const ALL_ARMS = Object.keys(ARMS) as Arm[];

const options = program
  .requiredOption(
    '--model <name>',
    "a causal model's export; the published figures are SmolLM2-135M-Instruct's",
  )
  .option(
    '--out <folder>',
    'keeps runs and results; clear it after a change to the code',
    assetPath('out', 'policy'),
  )
  .option('--bandit <command>', 'the independent analyser', 'bandit')
  .option('--seeds <n>', 'runs of each arm', count, 3)
  .addOption(new Option('--arms <names...>', 'run only these').choices(ALL_ARMS).default(ALL_ARMS))
  .addOption(
    new Option('--split <name>', 'the tasks to judge on').choices(SPLITS).default('held-out' as const),
  )
  .parse()
  .opts();

const study = new Study(options);
await study.checkAnalyser();
const outcomes: Outcome[] = [];
for (const arm of [...options.arms, 'warm-up' as const]) {
  for (const seed of range(options.seeds)) outcomes.push(await study.outcome(arm, seed));
}
printReport(outcomes);
await writeFile(join(options.out, 'learning.svg'), learningPlot(outcomes));
