import { Command } from '@commander-js/extra-typings';
import type { Predictions } from '../../attack/index.js';
import {
  deviceOption,
  functionOption,
  jsonOption,
  lineOption,
  modelOption,
  threadsOption,
} from '../options.js';
import { note, percent, print, table } from '../output.js';
import { withProgress } from '../progress.js';

export const predictCommand = new Command('predict')
  .description("print the model's answer for each function")
  .argument('<paths...>', 'files and folders')
  .addOption(functionOption)
  .addOption(lineOption)
  .addOption(modelOption)
  .addOption(deviceOption)
  .addOption(threadsOption)
  .addOption(jsonOption)
  .action(async (paths, options) => {
    const [{ expandPaths, predictFile }, { loadModel }] = await Promise.all([
      import('../../attack/index.js'),
      import('../../models/index.js'),
    ]);
    const files = await expandPaths(paths);
    const model = await loadModel(options.model, options);
    const results: Predictions[] = [];
    await withProgress(async (progress) => {
      for (const file of files) {
        progress.update('predicting', results.length, files.length);
        results.push(await predictFile(file, model, options));
      }
    });
    const skipped = results.flatMap((result) => result.skipped);
    for (const message of skipped) note(message);
    print(
      { functions: results.flatMap((result) => result.functions), skipped, device: model.device },
      options,
      describe,
    );
  });

function describe({ functions }: Predictions): string[] {
  if (!functions.length) return ['No functions found.'];
  return table([
    ['Function', 'Prediction', 'Confidence', 'Place'],
    ...functions.map(({ file, line, name, prediction, confidence, unseen }) => [
      name,
      prediction,
      percent(confidence),
      `${file}:${line}${unseen ? ` (not seen from line ${unseen.fromLine} on)` : ''}`,
    ]),
  ]);
}
