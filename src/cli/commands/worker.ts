import { Command } from '@commander-js/extra-typings';
import { counted } from '../../core/counted.js';
import { interruption } from '../interruption.js';
import { generatorOption, jsonOption, withModelOptions } from '../options.js';
import { note, print } from '../output.js';
import { onDownload } from '../with-model.js';

export const workerCommand = withModelOptions(
  new Command('worker')
    .description('do the jobs of `audit --queue` until interrupted; give it the same model as the audit')
    .requiredOption('--queue <url>', "the audit's Redis server, as redis://HOST:PORT")
    .addOption(jsonOption),
)
  .addOption(generatorOption)
  .action(async (options) => {
    const { work } = await import('../../audit/queue/worker.js');
    const done = await work(options.queue, {
      ...options,
      signal: interruption(),
      onNotice: note,
      onDownload,
    });
    print(done, options, ({ jobs }) => [`Did ${counted(jobs, 'job')}.`]);
  });
