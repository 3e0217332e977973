import { Command } from '@commander-js/extra-typings';
import type { Predictions } from '../../attack/index.js';
import { InputError } from '../../core/errors.js';
import { functionOption, jsonOption, lineOption, withModelOptions } from '../options.js';
import { note, percent, print, table } from '../output.js';
import { withProgress } from '../progress.js';
import { withModel } from '../with-model.js';

export const predictCommand = withModelOptions(new Command('predict'))
  .description("print the model's answer for each function")
  .argument('<paths...>', 'files and folders')
  .addOption(functionOption)
  .addOption(lineOption)
  .addOption(jsonOption)
  .action(async (paths, options) => {
    const { expandPaths, joinPredictions, predictFile, whyNoFiles } = await import('../../attack/index.js');
    const files = await expandPaths(paths);
    if (!files.length) throw new InputError(`${paths.join(', ')}: ${await whyNoFiles(paths)}`);
    if (files.length > 1 && options.line) throw new InputError('--line needs a single file');
    const parts: Predictions[] = [];
    const device = await withModel(options, (model) =>
      withProgress(async (progress) => {
        for (const file of files) {
          progress.update('predicting', parts.length, files.length);
          // Among several files, it is no fault that one lacks the function.
          parts.push(await predictFile(file, model, files.length > 1 ? {} : options));
        }
        return model.device;
      }),
    );
    const { functions, skipped } = joinPredictions(parts);
    const chosen = functions.filter(({ name }) => name === (options.function ?? name));
    if (options.function && !chosen.length)
      throw new InputError(`${paths.join(', ')}: no function named ${options.function}`);
    for (const message of skipped) note(message);
    print({ functions: chosen, skipped, device }, options, describe);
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
