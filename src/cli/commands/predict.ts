import { Command } from '@commander-js/extra-typings';
import type { Predictions } from '../../attack/index.js';
import { InputError } from '../../core/errors.js';
import { percent } from '../../core/wording.js';
import { functionOption, jsonOption, lineOption, withModelOptions } from '../options.js';
import { note, print, table } from '../output.js';
import { withProgress } from '../progress.js';
import { withModel } from '../with-model.js';

export const predictCommand = withModelOptions(new Command('predict'))
  .description("print the model's answer for each function")
  .argument('<paths...>', 'files and folders')
  .addOption(functionOption)
  .addOption(lineOption)
  .addOption(jsonOption)
  .action(async (paths, options) => {
    const { expandPaths, predictFiles, whyNoFiles } = await import('../../attack/index.js');
    const files = await expandPaths(paths);
    if (!files.length) throw new InputError(`${paths.join(', ')}: ${await whyNoFiles(paths)}`);
    if (files.length > 1 && options.line) throw new InputError('--line needs a single file');
    const result = await withModel(options, (model) =>
      withProgress(async (progress) => ({
        ...(await predictFiles(files, model, options, (done) =>
          progress.update('predicting', done, files.length),
        )),
        device: model.device,
      })),
    );
    if (options.function && !result.functions.length)
      throw new InputError(`${paths.join(', ')}: no function named ${options.function}`);
    for (const message of result.skipped) note(message);
    print(result, options, describe);
  });

function describe({ functions }: Predictions): string[] {
  if (!functions.length) return ['No functions found.'];
  return table([
    ['Function', 'Prediction', 'Confidence', 'Place'],
    ...functions.map(({ file, line, name, prediction, confidence, unseen }) => [
      name,
      prediction.replaceAll('\n', '\\n'),
      percent(confidence),
      `${file}:${line}${unseen ? ` (not seen from line ${unseen.fromLine} on)` : ''}`,
    ]),
  ]);
}
