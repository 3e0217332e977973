// An audit's memory as it goes, and whether kills change its results. Linux only; needs redis-server.
import { Command } from '@commander-js/extra-typings';
import { execa } from 'execa';
import { readFileSync, statSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { assetPath } from '../src/assets.js';
import { count } from '../src/cli/options.js';
import { InputError } from '../src/core/errors.js';
import { Random } from '../src/core/random.js';
import { parse, programOf } from '../src/languages/index.js';
import { packageProjects } from '../src/training/corpus/packages.js';
import { outcomeIn, startRedis, untilResults, untilSaid } from '../test/audit/processes.js';
import { printHeading, printRow } from './figures.js';

const CHEAP = ['--method', 'random', '--budget', '1', '--kinds', 'rename'];

const { functions, folder } = new Command()
  .option('--functions <n>', 'how many to attack', count, 10_000)
  .option('--folder <path>', 'where the data set and the audits are left', assetPath('.cache', 'audit-bench'))
  .parse()
  .opts();
const data = join(folder, 'functions.jsonl');
const misnomer = (...args: string[]) =>
  execa(process.execPath, [assetPath('dist', 'cli.js'), ...args, '--threads', '1', '--device', 'cpu'], {
    reject: false,
  });
const audit = (out: string, ...args: string[]) =>
  misnomer('audit', data, '--out', out, '--limit', `${functions}`, ...CHEAP, ...args);

const [whole, resumed, spread] = [join(folder, 'whole'), join(folder, 'resumed'), join(folder, 'spread')];
for (const out of [whole, resumed, spread]) await rm(out, { recursive: true, force: true });
await mkdir(folder, { recursive: true });
// Some functions have nothing to rename.
await writeFile(data, realFunctions(Math.ceil(1.35 * functions)));

printHeading(`Resident memory of an audit of ${functions} functions`, ['Results stored', 'MB', 'Peak MB']);
const running = audit(whole);
for (const share of [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]) {
  const stored = await untilResults(whole, share * functions, running);
  const status = readFileSync(`/proc/${running.pid!}/status`, 'utf8');
  const megabytes = (field: string) =>
    Math.round(Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1]) / 977);
  printRow([stored, megabytes('VmRSS'), megabytes('VmHWM')]);
}
await running;
console.log(`\nThe report takes ${(statSync(join(whole, 'report.html')).size / 1e6).toFixed(1)} MB.`);

printHeading('Against that audit', [
  'Run',
  'Killed after',
  'Results',
  'Distinct',
  'Same results and summary',
]);
const doomed = audit(resumed);
const killedAfter = await untilResults(resumed, functions / 2, doomed);
doomed.kill('SIGKILL');
await doomed;
await audit(resumed);
compare('Killed and resumed', resumed, killedAfter);

const { server, url } = await startRedis();
const workers = [misnomer('worker', '--queue', url), misnomer('worker', '--queue', url)];
await Promise.all(workers.map(({ stderr }) => untilSaid(stderr, 'ready')));
const queued = audit(spread, '--queue', url);
const lostAfter = await untilResults(spread, functions / 2, queued);
workers[0]!.kill('SIGKILL');
await queued;
for (const process of [workers[1]!, server]) process.kill();
compare('Two workers, one killed', spread, lostAfter);

function compare(run: string, out: string, killed: number): void {
  const outcome = outcomeIn(out);
  const isSame = isDeepStrictEqual(outcome, outcomeIn(whole));
  const distinct = new Set(outcome.results.map(({ id }) => id)).size;
  printRow([run, killed, outcome.results.length, distinct, isSame ? 'yes' : 'no']);
  if (!isSame) process.exitCode = 1;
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
