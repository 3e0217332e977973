import { Command } from '@commander-js/extra-typings';
import { counted } from '../../core/counted.js';
import { InputError } from '../../core/errors.js';
import { sum } from '../../core/lists.js';
import type { CorpusSummary } from '../../training/corpus/format.js';
import { examples } from '../help.js';
import { interruption } from '../interruption.js';
import { count, jsonOption, seedOption } from '../options.js';
import { note, print, table } from '../output.js';
import { withProgress } from '../progress.js';

export const corpusCommand = new Command('corpus')
  .description('collect functions to train on, without duplicates and split by project')
  .argument('[folders...]', 'of source files, one project each; from three up, some are held out')
  .requiredOption('--out <folder>', 'where to write the corpus')
  .option('--packages', "fetch the bundled models' packages, about 1 GB, with pip, mvn and npm")
  .option(
    '--package-list <file>',
    'fetch your own: a JSON list such as [{"registry": "pypi", "name": "click", "version": "8.1.7"}]; ' +
      'the registries are pypi, maven and npm',
  )
  .option('--max-per-project <n>', 'the most functions taken from one project', count, 10_000)
  .addOption(seedOption)
  .addOption(jsonOption)
  .addHelpText('after', examples('corpus repos/*/ --out corpus'))
  .action(async (folders, options) => {
    const { packages, packageList } = options;
    if (!folders.length && !packages && !packageList)
      throw new InputError('name some folders, or pass --packages or --package-list');
    const { buildCorpus, folderProjects, packageProjects } = await import('../../training/index.js');
    const projects = [
      ...(await folderProjects(folders, options.seed)),
      ...(packages ? await packageProjects() : []),
      ...(packageList ? await packageProjects(packageList, options.seed) : []),
    ];
    const toFetch = projects.filter((project) => project.fetch).length;
    let [fetched, done] = [0, 0];
    const summary = await withProgress((progress) =>
      buildCorpus(projects, options.out, {
        ...options,
        signal: interruption(),
        onFetch: (name) => progress.update('fetching', fetched++, toFetch, name),
        onProject: (name) => progress.update('collecting', done++, projects.length, name),
      }),
    );
    for (const message of summary.skipped) note(message);
    for (const { name, functions } of summary.projects)
      if (!functions) note(`${name}: gave no function; tests, vendored code and copies are left out`);
    print(summary, options, describe);
  });

function describe({ projects, duplicates }: CorpusSummary): string[] {
  const splits = [...new Set(projects.map(({ split }) => split))].map((split) => {
    const members = projects.filter((project) => project.split === split);
    return [split, members.length, sum(members.map(({ functions }) => functions))];
  });
  return [
    ...table([['Split', 'Projects', 'Functions'], ...splits]),
    `${counted(duplicates, 'duplicate')} left out.`,
    ...(splits.length === 1
      ? ['No project is held out from the rest: that takes three or more, or a list that names their splits.']
      : []),
  ];
}
