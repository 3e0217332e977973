import { Option } from '@commander-js/extra-typings';
import { SANDBOX_DEFAULTS } from '../reward/sandbox/options.js';
import { count, positive } from './options.js';

export const pythonOption = new Option('--python <command>', 'the interpreter').default(
  SANDBOX_DEFAULTS.python as string,
);
export const testTimeoutOption = new Option('--test-timeout <seconds>', 'the most time for one test')
  .argParser(positive)
  .default(SANDBOX_DEFAULTS.seconds as number);
export const testMemoryOption = new Option('--test-memory <megabytes>', 'the most memory for one process')
  .argParser(count)
  .default(SANDBOX_DEFAULTS.megabytes as number);
