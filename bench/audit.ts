// An audit's memory as it goes, and whether kills change its results. Linux only; needs redis-server.
import { Command, Option } from '@commander-js/extra-typings';
import { execa } from 'execa';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { assetPath } from '../src/assets.js';
import { count } from '../src/cli/options.js';
import { InputError } from '../src/core/errors.js';
import { range } from '../src/core/lists.js';
import { Random } from '../src/core/random.js';
import { parse, programOf } from '../src/languages/index.js';
import { packageProjects } from '../src/training/corpus/packages.js';
import { outcomeIn, startRedis, untilResults, untilSaid } from '../test/audit/processes.js';
import { printHeading, printRow } from './figures.js';

const CHEAP = ['--method', 'random', '--budget', '1', '--kinds', 'rename'];

const RUNS = { whole, killed, queued };

const { functions, runs, ...given } = new Command()
  .option('--functions <n>', 'how many to attack', count, 10_000)
  .option('--folder <path>', 'where the data set and the audits are kept between runs')
  .addOption(
    new Option('--runs <names...>', 'the last two are compared with the first, which may be an earlier one')
      .choices(['whole', 'killed', 'queued'] as const)
      .default(['whole', 'killed', 'queued'] as const),
  )
  .parse()
  .opts();
const { folder = assetPath('.cache', `audit-${functions}`) } = given;
const data = join(folder, 'functions.jsonl');
const misnomer = (...args: string[]) =>
  execa(process.execPath, [assetPath('dist', 'cli.js'), ...args, '--threads', '1', '--device', 'cpu'], {
    reject: false,
  });
const audit = (out: string, ...args: string[]) =>
  misnomer('audit', data, '--out', out, '--limit', `${functions}`, ...CHEAP, ...args);

await mkdir(folder, { recursive: true });
// Some functions have nothing to rename.
if (!existsSync(data)) await writeFile(data, realFunctions(Math.ceil(1.35 * functions)));

// Nothing is timed, so the runs can share the machine.
const killedAfter = await Promise.all(
  runs.map(async (run) => {
    await rm(join(folder, run), { recursive: true, force: true });
    return RUNS[run](join(folder, run));
  }),
);
printHeading('Against the whole audit', [
  'Run',
  'Killed after',
  'Results',
  'Distinct',
  'Same results and summary',
]);
runs.forEach((run, i) => {
  const outcome = outcomeIn(join(folder, run));
  const isSame = isDeepStrictEqual(outcome, outcomeIn(join(folder, 'whole')));
  const distinct = new Set(outcome.results.map(({ id }) => id)).size;
  printRow([run, killedAfter[i] ?? '', outcome.results.length, distinct, isSame ? 'yes' : 'no']);
  if (!isSame) process.exitCode = 1;
});

async function whole(out: string): Promise<undefined> {
  printHeading(`Resident memory of an audit of ${functions} functions`, ['Results stored', 'MB', 'Peak MB']);
  const running = audit(out);
  for (const tenth of range(10)) {
    const stored = await untilResults(out, ((tenth + 1) * functions) / 10, running);
    const status = readFileSync(`/proc/${running.pid!}/status`, 'utf8');
    const megabytes = (field: string) =>
      Math.round(Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1]) / 977);
    printRow([stored, megabytes('VmRSS'), megabytes('VmHWM')]);
  }
  await running;
  console.log(`\nThe report takes ${(statSync(join(out, 'report.html')).size / 1e6).toFixed(1)} MB.`);
}

/** Killed halfway, and resumed. */
async function killed(out: string): Promise<number> {
  const doomed = audit(out);
  const stored = await untilResults(out, functions / 2, doomed);
  doomed.kill('SIGKILL');
  await doomed;
  await audit(out);
  return stored;
}

/** Spread over two workers, one of which is killed halfway. */
async function queued(out: string): Promise<number> {
  const { server, url } = await startRedis();
  const workers = [misnomer('worker', '--queue', url), misnomer('worker', '--queue', url)];
  try {
    await Promise.all(workers.map(({ stderr }) => untilSaid(stderr, 'ready')));
    const running = audit(out, '--queue', url);
    const stored = await untilResults(out, functions / 2, running);
    workers[0]!.kill('SIGKILL');
    await running;
    return stored;
  } finally {
    for (const started of [...workers, server]) started.kill();
  }
}

/** Lines of a data set, from at least twenty of the corpus's packages. */
async function* realFunctions(wanted: number): AsyncGenerator<string> {
  let left = wanted;
  for (const project of new Random(0).shuffled(await packageProjects())) {
    const lines: string[] = [];
    const most = Math.min(left, Math.ceil(wanted / 20));
    for (const { read } of await project.files()) {
      if (lines.length >= most) break;
      try {
        const parsed = await parse(await read());
        for (const fn of parsed.functions) {
          const { source, language } = programOf(parsed, fn);
          lines.push(
            `${JSON.stringify({ language, code: parsed.syntax.lines.indentAt(fn.span.start) + source })}\n`,
          );
        }
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }
    yield* lines.slice(0, most);
    if (!(left -= Math.min(most, lines.length))) return;
  }
}
