import { Command } from '@commander-js/extra-typings';
import { jsonOption, withModelOptions } from '../options.js';
import { print, table } from '../output.js';
import { onDownload } from '../with-model.js';

export const doctorCommand = withModelOptions(new Command('doctor').addOption(jsonOption))
  .description('check the devices, the parsers and a model')
  .action(async (options) => {
    const { checkUp } = await import('../../attack/check-up.js');
    print(await checkUp(options.model, { ...options, onDownload }), options, (report) =>
      table(
        [
          ['Node.js', `${report.node} on ${report.platform}`],
          ['Languages', report.languages.join(', ')],
          ['Model', report.model],
          ['Task', report.task],
          ...Object.entries(report.facts),
          ['Sample', `answers ${JSON.stringify(report.prediction)} for the sample function`],
          [
            'Gradients',
            report.gradientError === undefined
              ? `none. ${report.note ?? 'The model can only be queried.'}`
              : `within ${report.gradientError.toExponential(0)} of a finite difference`,
          ],
          ...report.timings.map((timing) => [
            `Device ${timing.provider}`,
            'milliseconds' in timing
              ? `${timing.milliseconds.toFixed(1)} ms for the probe's batch`
              : `unavailable: ${timing.unavailable}`,
          ]),
          ['In use', report.device],
        ],
        false,
      ),
    );
  });
