import type { Command, OptionValues } from '@commander-js/extra-typings';
import { REMOTE_DEFAULTS } from '../models/remote/options.js';
import { count, positive, wholeNumber } from './options.js';

/** Adds what a model behind a command or a URL may need. A key is never an argument, which others can read. */
export function withRemoteOptions<Args extends unknown[], Options extends OptionValues>(
  command: Command<Args, Options>,
) {
  const { requestTimeout, retries, parallelRequests } = REMOTE_DEFAULTS;
  return command
    .optionsGroup('Models behind a command or a URL:')
    .option('--served-model <name>', 'the name by which a chat endpoint knows the model')
    .option('--api-key-env <variable>', "the environment variable that holds the URL's key")
    .option(
      '--request-timeout <seconds>',
      `the most time for one reply (default: ${requestTimeout})`,
      positive,
    )
    .option('--retries <n>', `how often a failed request is sent again (default: ${retries})`, wholeNumber)
    .option('--parallel-requests <n>', `the most chat requests at once (default: ${parallelRequests})`, count)
    .optionsGroup('Options:');
}
