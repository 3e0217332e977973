// `npm run bench:editor`: the installed extension in code-server. Linux only.
import { program } from 'commander';
import { resolve } from 'node:path';
import { packageExtension } from '../scripts/package.js';
import { CodeServer } from '../test/editor/harness/code-server.js';
import { findCodeServer } from '../test/editor/harness/editors.js';
import { Scratch } from '../test/editor/harness/scratch.js';
import { timeSizes } from './editor/sizes.js';
import { timeTypical } from './editor/typical.js';

const { sizes, functions, vsix } = program
  .option('--sizes [pattern]', 'time each action on inputs of growing size, or on those whose names match')
  .option('--functions <count>', 'otherwise, how many unseen functions to attack', Number, 15)
  .option('--vsix <path>', 'time this package, and not the checkout')
  .parse()
  .opts<{ sizes?: true | string; functions: number; vsix?: string }>();

const install = await findCodeServer();
const scratch = await Scratch.create();
try {
  await CodeServer.install(install, scratch, vsix ? resolve(vsix) : await packageExtension());
  const server = await CodeServer.start(install, scratch, true);
  const timing = sizes
    ? timeSizes(server, new RegExp(sizes === true ? '' : sizes))
    : timeTypical(server, functions);
  await timing.finally(() => server.stop());
} finally {
  await scratch.remove();
}
