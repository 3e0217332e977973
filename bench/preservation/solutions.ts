// npx tsx bench/preservation/solutions.ts DATA_FOLDER
import { program } from '@commander-js/extra-typings';
import { count } from '../../src/cli/options.js';
import { range } from '../../src/core/lists.js';
import { printTable } from '../figures.js';
import { onlyOption, seedsOption } from './options.js';
import { checkSet } from './solutions/check-set.js';
import { readSolutions, SETS } from './solutions/sets.js';
import { editsByKind } from './tally.js';

const command = program
  .description('check that solutions still pass their tests after every proved edit')
  .argument('<data>', `the folder that holds ${SETS.map(({ file }) => file).join(', ')}`)
  .addOption(onlyOption(SETS))
  .addOption(seedsOption)
  .option('--limit <n>', 'take only the first solutions of each set', count)
  .parse();
const { only, seeds, limit } = command.opts();

const results = [];
for (const set of SETS.filter(({ name }) => only.includes(name))) {
  const solutions = (await readSolutions(set, command.processedArgs[0])).slice(0, limit);
  results.push(await checkSet(set, solutions, range(seeds)));
}

printTable(
  results.map(({ name, solutions, passing, unedited, variants, tally, breaks }) => ({
    Set: name,
    Solutions: solutions,
    'Pass untouched': passing,
    'Not edited': unedited,
    Variants: variants,
    Edits: tally.edits,
    Withheld: tally.withheld.length,
    Breaks: breaks,
  })),
);
printTable(editsByKind(results));
if (results.some(({ breaks, tally }) => breaks > 0 || tally.withheld.length > 0)) process.exitCode = 1;
