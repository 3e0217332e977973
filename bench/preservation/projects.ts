// npx tsx bench/preservation/projects.ts
import { program } from '@commander-js/extra-typings';
import { range } from '../../src/core/lists.js';
import { printTable } from '../figures.js';
import { onlyOption, seedsOption } from './options.js';
import { checkProject } from './projects/check-project.js';
import { PROJECTS } from './projects/list.js';
import { editsByKind } from './tally.js';

const { only, seeds } = program
  .description('check that real libraries still compile and pass their tests with every function edited')
  .addOption(onlyOption(PROJECTS))
  .addOption(seedsOption)
  .parse()
  .opts();

const results = [];
for (const project of PROJECTS.filter(({ name }) => only.includes(name))) {
  results.push(await checkProject(project, range(seeds)));
}

printTable(
  results.map(({ name, functions, passing, failing, tally, excused, breaks }) => ({
    Project: name,
    Functions: functions,
    'Tests that pass untouched': passing,
    'Fail untouched': failing,
    Edits: tally.edits,
    Withheld: tally.withheld.length,
    'Outside the promise': excused.size,
    Breaks: breaks.size,
  })),
);
printTable(editsByKind(results));
printTable(
  results.flatMap(({ name, excused }) =>
    Array.from(excused, ([test, cause]) => ({ Project: name, Test: test, 'What it observes': cause })),
  ),
);
if (results.some(({ breaks, tally }) => breaks.size > 0 || tally.withheld.length > 0)) process.exitCode = 1;
