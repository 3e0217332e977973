import { Command } from '@commander-js/extra-typings';
import { resolve } from 'node:path';
import { counted } from '../../core/counted.js';
import { abridged, withDataSetOptions } from '../data-sets.js';
import { interruption } from '../interruption.js';
import { count, jsonOption, kindsOption, positive, seedOption, withModelOptions } from '../options.js';
import { note, plain, print } from '../output.js';
import { withProgress } from '../progress.js';
import { onDownload } from '../with-model.js';

export const trainGeneratorCommand = withDataSetOptions(
  withModelOptions(new Command('train-generator'))
    .description('teach a small network which edits move a model; run the same command again to resume')
    .argument('<paths...>', 'a corpus, source files and folders, or JSON Lines data sets')
    .requiredOption('--out <folder>', "where to keep the generator, its checkpoint and the search's findings")
    .option('--held-out <paths...>', "data for the report (default: a corpus's validation split, or a tenth)")
    .option('--limit <n>', 'the most functions searched (default: 1000)', count)
    .option('--budget <n>', 'the most queries for each (default: 64)', count)
    .option('--epochs <x>', 'passes over the findings (default: 8)', positive)
    .addOption(kindsOption)
    .addOption(seedOption)
    .addOption(jsonOption),
).action(async (paths, { out, ...options }) => {
  const { trainGenerator } = await import('../../generator/index.js');
  const signal = interruption();
  signal.addEventListener('abort', () => note('stopping; the same command goes on from here'));
  const result = await withProgress((progress) =>
    trainGenerator(paths, out, {
      ...options,
      onDownload,
      signal,
      onSearch: (done, total) => progress.update('searching', done, total),
      onStep: ({ step, steps, loss }) => progress.update('training', step, steps, `loss ${loss.toFixed(2)}`),
    }),
  );
  for (const message of abridged(result.skipped)) note(message);
  print({ generator: out, ...result }, options, ({ step, steps, functions, validation }) => [
    plain(
      step < steps
        ? `Stopped at step ${step} of ${steps}. The same command resumes.`
        : `Trained on ${counted(functions, 'function')}. Use it with --generator ${resolve(out)}`,
    ),
    ...(validation
      ? [
          validation.functions
            ? `Of ${counted(validation.functions, 'held-out function')}, within ${validation.queries} queries ` +
              `it flips ${validation.learned}, and auto without it ${validation.auto}.`
            : 'No function was held out to measure it on; --held-out names some.',
        ]
      : []),
  ]);
});
