import { Option } from '@commander-js/extra-typings';
import { count } from '../../src/cli/options.js';

export const seedsOption = new Option('--seeds <n>', 'how many seeds, from 0 up').argParser(count).default(5);

export function onlyOption(candidates: readonly { name: string }[]) {
  const names = candidates.map(({ name }) => name);
  return new Option('--only <names...>', 'run only these').choices(names).default(names, 'all');
}
