import { Command, Option } from '@commander-js/extra-typings';
import { resolve } from 'node:path';
import { counted } from '../../core/counted.js';
import { InputError } from '../../core/errors.js';
import { percent } from '../../core/wording.js';
import type { LabelScore, LanguageScore } from '../../training/index.js';
import { ARCHITECTURE_NAMES } from '../../training/networks/names.js';
import { withDataSetOptions } from '../data-sets.js';
import { interruption } from '../interruption.js';
import { count, jsonOption, positive, threadsOption, wholeNumber } from '../options.js';
import { note, plain, print, table } from '../output.js';
import { withProgress } from '../progress.js';

const VALIDATION_FUNCTIONS = 2000;
/** A summarizer that starts from nothing has hardly left its warm-up by then. */
const TOO_FEW_STEPS = 100;

const command = new Command('train')
  .description('train a summarizer or a classifier; run the same command again to resume')
  .argument(
    '<data>',
    'a folder from `misnomer corpus`, or for a classifier a .jsonl file of labelled functions',
  )
  .requiredOption('--out <folder>', 'where to keep the model and its checkpoint')
  .option('--validation <file>', 'labelled functions on which to score a classifier at the end')
  .addOption(
    new Option(
      '--architecture <name>',
      "seq2seq is the paper's BiLSTM; symc ignores the order of statements and the names of locals (default: transformer)",
    ).choices(ARCHITECTURE_NAMES),
  )
  .option(
    '--from <model>',
    "start from a bundled model's or a folder's vocabulary and weights (default for a classifier: summarizer)",
  )
  .option('--epochs <x>', 'passes over the data (default: 1, or 4 for a classifier)', positive)
  .option('--batch-size <n>', 'functions in a step (default: 256, or 32 for a classifier)', count)
  .option('--width <n>', 'of the network (default: 192, or 128 for seq2seq)', count)
  .option('--layers <n>', 'of its encoder (default: 3, or 2 for seq2seq)', count)
  .option('--seed <n>', 'the same seed gives the same result (default: 0)', wholeNumber)
  .addOption(threadsOption)
  .addOption(jsonOption);

export const trainCommand = withDataSetOptions(command).action(
  async (data, { out, validation: heldOutPath, ...options }) => {
    const [{ evaluate, evaluateLabels, readLabelled, train }, { loadModel }, { isDataSet }] =
      await Promise.all([
        import('../../training/index.js'),
        import('../../models/index.js'),
        import('../../audit/inputs/data-set.js'),
      ]);
    if (heldOutPath !== undefined && !isDataSet(data))
      throw new InputError(
        `${data}: a corpus has its own validation split; --validation is for a classifier`,
      );
    // Read first, so that a mistake in it does not wait for the end of the run.
    const heldOut = heldOutPath === undefined ? [] : await readLabelled(heldOutPath, options);
    const signal = interruption();
    const reached = await withProgress((progress) =>
      train(data, out, {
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
      : await (isDataSet(data)
          ? evaluateLabels(model, heldOut)
          : evaluate(model, data, 'validation', VALIDATION_FUNCTIONS));
    if (!signal.aborted && !isDataSet(data) && !options.from && reached.steps < TOO_FEW_STEPS)
      note(
        `warning: a new model learns little in ${counted(reached.steps, 'step')}; raise --epochs, or start a new run --from summarizer`,
      );
    print({ model: out, ...reached, validation }, options, ({ step, steps }) => [
      plain(
        step < steps
          ? `Stopped at step ${step} of ${steps}. The same command resumes.`
          : `Trained for ${counted(step, 'step')}. Use it with --model ${resolve(out)}`,
      ),
      ...(validation.length ? describe(validation) : []),
    ]);
  },
);

function describe(scores: readonly (LanguageScore | LabelScore)[]): string[] {
  return table([
    ['Validation', 'Functions', ...('label' in scores[0]! ? ['Right'] : ['F1', 'Exactly right'])],
    ...scores.map((score) =>
      'label' in score
        ? [score.label, score.functions, percent(score.accuracy, 1)]
        : [score.language, score.functions, percent(score.f1, 1), percent(score.exact, 1)],
    ),
  ]);
}
