// Adversarial training: the paper's Table 2, and `hardened` beside `summarizer`. Run it again to go on after a stop.
import { Option, program } from '@commander-js/extra-typings';
import { assetPath } from '../src/assets.js';
import { count } from '../src/cli/options.js';
import { printComparison } from './harden/comparison.js';
import { printTable2 } from './harden/table-2.js';
import { requireFresh, staleOption } from './kept-results.js';

const PARTS = ['table-2', 'hardened'] as const;

const command = program
  .argument('<corpus>', 'from `misnomer corpus --packages`')
  .option('--out <folder>', 'keeps models and results', assetPath('out', 'harden'))
  .option('--functions <n>', 'attacked in a cell', count, 150)
  .option('--training <n>', "functions in each of Table 2's runs", count, 1000)
  .option('--model <name>', 'to set beside summarizer', 'hardened')
  .addOption(new Option('--parts <names...>', 'run only these').choices(PARTS).default([...PARTS]))
  .addOption(staleOption)
  .parse();
const [corpus] = command.processedArgs;
const options = { ...command.opts(), corpus };

await requireFresh(options.out, options.keepStale);
if (options.parts.includes('table-2')) await printTable2(options);
if (options.parts.includes('hardened')) await printComparison(options);
