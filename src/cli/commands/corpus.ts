import { Command } from '@commander-js/extra-typings';
import { counted } from '../../core/counted.js';
import { InputError } from '../../core/errors.js';
import { sum } from '../../core/lists.js';
import type { CorpusSummary } from '../../training/corpus/format.js';
import { count, jsonOption, seedOption } from '../options.js';
import { note, print, table } from '../output.js';
import { withProgress } from '../progress.js';

export const corpusCommand = new Command('corpus')
  .description('collect functions to train on, without duplicates and split by project')
  .argument('[folders...]', 'one project each')
  .requiredOption('--out <folder>', 'where to write the corpus')
  .option('--packages', 'fetch the pinned packages that the bundled model was trained on')
  .option('--package-list <file>', 'fetch the packages in a JSON list of your own')
  .option('--max-per-project <n>', 'the most functions taken from one project', count, 10_000)
  .addOption(seedOption)
  .addOption(jsonOption)
  .action(async (folders, options) => {
    const { packages, packageList } = options;
    if (!folders.length && !packages && !packageList)
      throw new InputError('name some folders, or pass --packages');
    const { buildCorpus, folderProjects, packageProjects } = await import('../../training/index.js');
    const projects = [
      ...(await folderProjects(folders, options.seed)),
      ...(packages ? await packageProjects() : []),
      ...(packageList ? await packageProjects(packageList) : []),
    ];
    let done = 0;
    const summary = await withProgress((progress) =>
      buildCorpus(projects, options.out, {
        ...options,
        onProject: (name) => progress.update('collecting', done++, projects.length, name),
      }),
    );
    for (const message of summary.skipped) note(message);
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
    ...(splits.length === 1 ? ['Nothing is held out: that takes three projects or more.'] : []),
  ];
}
