import { Command, Option } from '@commander-js/extra-typings';
import { resolve } from 'node:path';
import { counted } from '../../core/counted.js';
import { percent } from '../../core/wording.js';
import type { Flips, HardenResult, Measurement } from '../../harden/index.js';
import { abridged, withDataSetOptions } from '../data-sets.js';
import { examples } from '../help.js';
import { interruption } from '../interruption.js';
import {
  BUNDLED_MODELS,
  count,
  jsonOption,
  kindsOption,
  kOption,
  labelsOption,
  methodOption,
  METHODS,
  MODEL,
  notNegative,
  positive,
  promptOption,
  seedOption,
  share,
  threadsOption,
  unprovenOption,
  wholeNumber,
  wordsOption,
} from '../options.js';
import { note, plain, print, table } from '../output.js';
import { withProgress } from '../progress.js';
import { onDownload } from '../with-model.js';

export const hardenCommand = withDataSetOptions(
  new Command('harden')
    .description('train a copy of a model to withstand attacks; run the same command again to resume')
    .argument('<paths...>', 'a corpus, source files and folders, or JSON Lines data sets')
    .requiredOption('--out <folder>', 'a new folder for the hardened model')
    .option('--examples <file>', 'also write the examples that the search finds, as JSON Lines')
    .option(
      '--held-out <paths...>',
      "data for the report (default: a corpus's validation split, or a tenth of the data)",
    )
    .option(
      '--limit <n>',
      'the most functions that the report attacks (default: 200, or 50 for a Hugging Face export)',
      count,
    )
    .addOption(seedOption)
    .addOption(threadsOption)
    .addOption(jsonOption)
    .optionsGroup(MODEL)
    .option(
      '--model <name>',
      `${BUNDLED_MODELS}; or a model's folder or misnomer.json, or hf:ORG/NAME`,
      'summarizer',
    )
    .addOption(promptOption)
    .addOption(labelsOption)
    .optionsGroup('Training:')
    .option('--epochs <x>', 'passes over the data (default: 1)', positive)
    .option(
      '--batch-size <n>',
      'edited functions in a step (default: 64; 16 for a classifier or an export)',
      count,
    )
    .option(
      '--learning-rate <x>',
      'at its peak (default: 0.0008; 0.0004 for a classifier; 0.00002 for an export)',
      positive,
    )
    .addOption(
      new Option(
        '--objective <name>',
        "the paper's loss, or one focused on right answers (default: focused)",
      ).choices(['focused', 'paper'] as const),
    )
    .option(
      '--strength <x>',
      'the weight of the edited copies: more is more robust, and costs F1 (default: 1)',
      notNegative,
    )
    .optionsGroup('The inner attack:')
    // A generator fits only the old weights.
    .addOption(
      methodOption(
        METHODS.filter((method) => method !== 'learned'),
        'how to search, as for `attack`',
      ),
    )
    .addOption(kOption)
    .addOption(kindsOption)
    .addOption(unprovenOption)
    .addOption(wordsOption)
    .option('--budget <n>', 'the most queries for a function (default: 12 for auto)', count)
    .addOption(new Option('--iterations <n>', 'as for `attack`').argParser(count))
    .option(
      '--attack-share <share>',
      'how many of the functions it attacks, from 0 to 1 (default: 0.125)',
      share,
    )
    .option(
      '--random-edits <n>',
      'every function also gets up to this many random edits (default: 6)',
      wholeNumber,
    ),
)
  .addHelpText(
    'after',
    examples('harden src --out my-model', 'harden corpus --model seq2seq --epochs 0.1 --out my-seq2seq'),
  )
  .action(async (paths, { out, ...options }) => {
    const { harden } = await import('../../harden/index.js');
    const result = await withProgress((progress) =>
      harden(paths, out, {
        ...options,
        signal: interruption(),
        onDownload,
        onProgress: ({ stage, done, total, loss }) =>
          progress.update(stage, done, total, loss === undefined ? '' : `loss ${loss.toFixed(2)}`),
      }),
    );
    for (const message of abridged(result.skipped)) note(message);
    for (const message of result.warnings) note(`warning: ${message}`);
    print(result, options, describe);
  });

function describe({ model, done, total, steps, before, after }: HardenResult): string[] {
  if (!before || !after)
    return [`Stopped after ${done} of ${counted(total, 'function')}. The same command resumes.`];
  const flips = ({ attacked, flipped, flipRate }: Flips) =>
    flipRate === null ? 'none to attack' : `${percent(flipRate, 1)} (${flipped} of ${attacked})`;
  const row = (heading: string, cell: (of: Measurement) => string) => [heading, cell(before), cell(after)];
  return [
    ...table([
      [`On ${counted(after.functions, 'held-out function')}`, 'Before', 'After'],
      row('F1', ({ cleanF1 }) => percent(cleanF1, 1)),
      row('Exactly right', ({ cleanAccuracy }) => percent(cleanAccuracy, 1)),
      row('Given the commonest answer', ({ commonestShare }) => percent(commonestShare, 1)),
      row('Flipped, of those right in both', ({ correct }) => flips(correct)),
      row('Flipped, of all', ({ all }) => flips(all)),
    ]),
    '',
    plain(`Trained for ${counted(steps, 'step')}. Use it with --model ${resolve(model)}`),
  ];
}
