// `npm run bench:gpu`: the CPU beside each GPU provider that works here. It needs no network.
import { program } from '@commander-js/extra-typings';
import { assetPath } from '../src/assets.js';
import { attack, expandPaths, NoSiteError } from '../src/attack/index.js';
import { count } from '../src/cli/options.js';
import { sum } from '../src/core/lists.js';
import { readSource } from '../src/core/read-source.js';
import { checkDevices, loadModel, type Model } from '../src/models/index.js';
import { MACHINE, milliseconds, printHeading, printRow, relativeError } from './figures.js';
import { HOT_PATHS } from './gpu/hot-paths.js';
import { operatorsOffTheDevice } from './gpu/placement.js';

const command = program
  .argument('[models...]', 'bundled models or folders', ['summarizer', 'seq2seq'])
  .option('--programs <n>', 'scored at once', count, 1024)
  .option('--attacks <n>', 'by each method', count, 12)
  .parse();
const { programs, attacks } = command.opts();
const cases = await expandPaths([assetPath('test', 'cases', 'python')]);
const files = await Promise.all(cases.slice(0, attacks).map(({ path }) => readSource(path)));

async function millisecondsAnAttack(model: Model, method: 'auto' | 'ao-rs'): Promise<string> {
  const seconds: number[] = [];
  for (const file of files) {
    try {
      seconds.push((await attack(file, model, { method })).seconds);
    } catch (error) {
      if (!(error instanceof NoSiteError)) throw error;
    }
  }
  return ((1000 * sum(seconds)) / seconds.length).toFixed(0);
}

const runBoth = async (model: Model, size: number) => [
  await HOT_PATHS.scores(model, size),
  await HOT_PATHS.gradients(model, size),
];

for (const name of command.processedArgs[0]) {
  const timings = await checkDevices(name);
  const columns = ['Scores a second', 'Gradients a second', '`auto`, ms', '`ao-rs`, ms'];
  printHeading(`${name} (${MACHINE})`, ['Device', ...columns, 'Error against the CPU', 'Left to the CPU']);
  let onCpu: number[][] | undefined;
  for (const timing of timings) {
    const { provider: device } = timing;
    if ('unavailable' in timing) {
      printRow([device, timing.unavailable]);
      continue;
    }
    const model = await loadModel(name, { device });
    // The first runs compile kernels.
    const values = await runBoth(model, programs);
    const reference = (onCpu ??= values);
    const rates: number[] = [];
    for (const path of ['scores', 'gradients'] as const)
      rates.push(
        Math.round((1000 * programs) / (await milliseconds(() => HOT_PATHS[path](model, programs)))),
      );
    const times = [await millisecondsAnAttack(model, 'auto'), await millisecondsAnAttack(model, 'ao-rs')];
    await model.close();

    const error = Math.max(...values.map((group, i) => relativeError(group, reference[i]!)));
    const left =
      device === 'cpu'
        ? ['all']
        : await operatorsOffTheDevice(async () => runBoth(await loadModel(name, { device }), 2));
    printRow([device, ...rates, ...times, error.toExponential(0), left.join(', ') || 'nothing']);
  }
}
