import { Command } from '@commander-js/extra-typings';
import type { FunctionPrediction } from '../../attack/predict.js';
import type { RecordPrediction } from '../../audit/predict-records.js';
import { isAnswer } from '../../core/answers.js';
import { InputError } from '../../core/errors.js';
import { percent } from '../../core/wording.js';
import { abridged, withDataSetOptions } from '../data-sets.js';
import { examples } from '../help.js';
import { functionOption, jsonOption, lineOption, withModelOptions } from '../options.js';
import { note, print, table } from '../output.js';
import { withProgress } from '../progress.js';
import { withModel } from '../with-model.js';

export const predictCommand = withDataSetOptions(
  withModelOptions(
    new Command('predict')
      .description("print the model's answer for each function")
      .argument('<paths...>', 'source files and folders, JSON Lines data sets, or a corpus (its test split)')
      .addOption(functionOption)
      .addOption(lineOption)
      .addOption(jsonOption),
  ),
)
  .addHelpText(
    'after',
    examples('predict src', 'predict test.jsonl --model detector --code-field func --language python'),
  )
  .action(async (paths, options) => {
    const { predictFiles } = await import('../../attack/index.js');
    const { isDataSet, isOtherDataSet } = await import('../../audit/inputs/data-set.js');
    const { findInputs, whyNoInputs } = await import('../../audit/inputs/find.js');
    const found = await findInputs(paths, { ...options, onNotice: note });
    if (!found.length) throw new InputError(`${paths.join(', ')}: ${await whyNoInputs(paths, options)}`);
    if (found.length > 1 && options.line) throw new InputError('--line needs a single file');
    const files = found.filter(({ path }) => !isDataSet(path) && !isOtherDataSet(path));
    const dataSets = found.map(({ path }) => path).filter((path) => isDataSet(path) || isOtherDataSet(path));
    const result = await withModel(options, (model) =>
      withProgress(async (progress) => {
        const parts = [
          await predictFiles(
            files,
            model,
            options,
            (done) => progress.update('predicting', done, files.length),
            found.length > 1,
          ),
        ];
        if (dataSets.length) {
          const { predictRecords } = await import('../../audit/predict-records.js');
          parts.push(
            await predictRecords(dataSets, model, options, (...counts) =>
              progress.update('records', ...counts),
            ),
          );
        }
        return {
          functions: parts.flatMap(({ functions }) => functions),
          skipped: parts.flatMap(({ skipped }) => skipped),
          device: model.device,
        };
      }),
    );
    if (options.function && !result.functions.length)
      throw new InputError(`${paths.join(', ')}: no function named ${options.function}`);
    for (const message of abridged(result.skipped)) note(message);
    print(result, options, describe);
  });

function describe({
  functions,
}: {
  functions: (FunctionPrediction & Partial<RecordPrediction>)[];
}): string[] {
  if (!functions.length) return ['No functions found.'];
  const hasLabels = functions.some(({ expected }) => expected !== undefined);
  return table([
    ['Function', 'Prediction', 'Confidence', ...(hasLabels ? ['Label'] : []), 'Place'],
    ...functions.map(({ file, record, line, name, prediction, confidence, expected = '', unseen }) => [
      name,
      prediction,
      isAnswer(prediction) ? percent(confidence) : '',
      ...(hasLabels ? [expected] : []),
      `${file}:${record ?? line}${unseen ? ` (not seen from ${record ? 'its ' : ''}line ${unseen.fromLine} on)` : ''}`,
    ]),
  ]);
}
