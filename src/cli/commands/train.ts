import { Command, Option } from '@commander-js/extra-typings';
import { counted } from '../../core/counted.js';
import { resolve } from 'node:path';
import type { LanguageScore } from '../../training/index.js';
import { ARCHITECTURE_NAMES } from '../../training/networks/names.js';
import { interruption } from '../interruption.js';
import { count, jsonOption, positive, threadsOption, wholeNumber } from '../options.js';
import { percent, plain, print, table } from '../output.js';
import { withProgress } from '../progress.js';

const VALIDATION_FUNCTIONS = 2000;

export const trainCommand = new Command('train')
  .description('train a summarizer; run the same command again to resume')
  .argument('<corpus>', 'a folder from `misnomer corpus`')
  .requiredOption('--out <folder>', 'where to keep the model and its checkpoint')
  .addOption(
    new Option(
      '--architecture <name>',
      "seq2seq is the paper's BiLSTM; symc ignores the order of statements and the names of locals (default: transformer)",
    ).choices(ARCHITECTURE_NAMES),
  )
  .option('--from <model>', "start from a bundled model's or a folder's vocabulary and weights")
  .option('--epochs <x>', 'passes over the corpus (default: 1)', positive)
  .option('--batch-size <n>', 'functions in a step (default: 256)', count)
  .option('--width <n>', 'of the network (default: 192, or 128 for seq2seq)', count)
  .option('--layers <n>', 'of its encoder (default: 3, or 2 for seq2seq)', count)
  .option('--seed <n>', 'the same seed gives the same result (default: 0)', wholeNumber)
  .addOption(threadsOption)
  .addOption(jsonOption)
  .action(async (corpus, { out, ...options }) => {
    const [{ evaluate, train }, { loadModel }] = await Promise.all([
      import('../../training/index.js'),
      import('../../models/index.js'),
    ]);
    const signal = interruption();
    const reached = await withProgress((progress) =>
      train(corpus, out, {
        ...options,
        signal,
        onStep: ({ step, steps, loss }) =>
          progress.update('training', step, steps, `loss ${loss.toFixed(2)}`),
      }),
    );
    // Resolved, so that a folder with a bundled model's name is not taken for that model.
    const model = await loadModel(resolve(out), { device: 'cpu', threads: options.threads });
    const validation = signal.aborted
      ? []
      : await evaluate(model, corpus, 'validation', VALIDATION_FUNCTIONS);
    print({ model: out, ...reached, validation }, options, ({ step, steps }) => [
      plain(
        step < steps
          ? `Stopped at step ${step} of ${steps}. The same command resumes.`
          : `Trained for ${counted(step, 'step')}. Use it with --model ${resolve(out)}`,
      ),
      ...(validation.length ? describe(validation) : []),
    ]);
  });

function describe(scores: readonly LanguageScore[]): string[] {
  return table([
    ['Validation', 'Functions', 'F1', 'Exactly right'],
    ...scores.map(({ language, functions, f1, exact }) => [
      language,
      functions,
      percent(f1, 1),
      percent(exact, 1),
    ]),
  ]);
}
