// Times each command and library call on inputs of growing size. `--help` lists the options.
import { Command } from '@commander-js/extra-typings';
import { build } from 'esbuild';
import { execa } from 'execa';
import { rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { assetPath } from '../src/assets.js';
import { MACHINE, median, printHeading, printRow } from './figures.js';
import { CALLS, COMMANDS } from './timings/cases.js';
import { timingInputs, type Input } from './timings/inputs.js';
import { timingJobs } from './timings/jobs.js';
import type { LibraryCall } from './timings/library-call.js';

const options = new Command()
  .option('--product <folder>', 'a built checkout or an installed package', assetPath())
  .option('--only <pattern>', 'the commands and calls to time', (text) => new RegExp(text), /./)
  .option('--inputs <pattern>', 'the inputs to time them on', (text) => new RegExp(text), /./)
  .option('--limit <seconds>', 'stop a run after this long', Number, 300)
  .option('--policy-model <name>', "a causal model's export, to time `policy` on")
  .parse()
  .opts();

/** Anything quicker is run three times, for the median. */
const QUICK_MS = 700;
const OUT = assetPath('out', 'timings', 'scratch');
const CALLER = assetPath('out', 'timings', 'library-call.js');
const PEAK_MEMORY = pathToFileURL(assetPath('bench', 'timings', 'peak-memory.js')).href;
const dist = resolve(options.product, 'dist');
const everyInput = await timingInputs();
const inputs = everyInput.filter(({ name }) => options.inputs.test(name));

async function run(args: readonly string[]) {
  await rm(OUT, { recursive: true, force: true });
  return execa(process.execPath, ['--import', PEAK_MEMORY, ...args], {
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    timeout: 1000 * options.limit,
    killSignal: 'SIGKILL',
    maxBuffer: 2 ** 29,
    reject: false,
  });
}

type Run = Awaited<ReturnType<typeof run>>;

/** `times` reads a run's milliseconds. The cell ends with the peak memory. */
async function cell(start: () => Promise<Run>, times: (run: Run) => number[]): Promise<string> {
  const first = await start();
  if (first.timedOut) return `over ${options.limit} s`;
  if (first.failed) return `failed: ${first.stderr.split('\n').at(-1)}`;
  const runs = first.durationMs < QUICK_MS ? [first, await start(), await start()] : [first];
  const medians = times(first).map((_, i) => median(runs.map((each) => times(each)[i]!)));
  const shown = medians.map((ms) => Math.round(ms).toLocaleString('en')).join(', ');
  return `${shown} (${Math.round(Number(first.stdio[3]) / 1024)} MB)`;
}

async function table<T extends { name: string; sizes?: readonly Input['size'][] }>(
  title: string,
  cases: readonly T[],
  measure: (timed: T, input: Input) => Promise<string>,
): Promise<void> {
  printHeading(title, ['', ...inputs.map(({ name }) => name)]);
  for (const timed of cases.filter(({ name }) => options.only.test(name))) {
    const cells: string[] = [];
    for (const input of inputs) {
      const applies = timed.sizes?.includes(input.size) ?? input === inputs[0];
      cells.push(applies ? await measure(timed, input) : '');
    }
    printRow([timed.name, ...cells]);
  }
}

const cli = join(dist, 'cli.js');
const timeCommand = (args: readonly string[]) =>
  cell(
    () => run([cli, ...args]),
    ({ durationMs }) => [durationMs],
  );
const timeCall = (call: LibraryCall, given: readonly string[]) =>
  cell(
    () => run([CALLER, join(dist, 'index.js'), call, OUT, ...given]),
    ({ stdout }) => JSON.parse(stdout) as number[],
  );

// Compiled beforehand, so that no loader shares the timed process.
await build({ entryPoints: [assetPath('bench', 'timings', 'library-call.ts')], outfile: CALLER });
console.log(MACHINE);
await table('Commands: milliseconds from start to exit', COMMANDS, ({ args }, input) =>
  timeCommand(args(input, OUT)),
);
await table('Library: milliseconds, cold and warm', CALLS, ({ name }, input) =>
  timeCall(name, [input.path, input.function!]),
);

printHeading('Long jobs: milliseconds', ['', 'Amount', 'Command', 'Library, cold and warm']);
const jobs = timingJobs({ cli, repository: everyInput.at(-1)!.path, policyModel: options.policyModel });
for (const { name, call, amount, unit, prepare } of jobs.filter(({ name }) => options.only.test(name))) {
  for (const size of [amount, 10 * amount]) {
    const { args, inputs = [], end } = await prepare(size);
    const command = await timeCommand(args(OUT)).finally(end);
    printRow([name, `${size} ${unit}`, command, call ? await timeCall(call, inputs) : '']);
  }
}
