import { Redis } from 'ioredis';
import { appendFile, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import which from 'which';
import { LEASE } from '../../src/audit/queue/connection.js';
import { misnomer, misnomerJson } from '../support/command-line.js';
import { scratchFolder } from '../support/scratch-folder.js';
import { freePort, outcomeIn, PASSWORD, startRedis, untilResults, untilSaid } from './processes.js';
import { DETECTOR, PROJECT, query, ZEBRA_FLAGS } from './samples.js';

const MODEL = ['--device', 'cpu', '--threads', '1'];
const AUDIT = [
  'audit',
  'src',
  '--kinds',
  'rename',
  '--limit',
  '30',
  '--budget',
  '20',
  '--out',
  'out',
  ...MODEL,
];

let undisturbed: Promise<ReturnType<typeof outcomeIn>> | undefined;
function expected() {
  return (undisturbed ??= scratchFolder(PROJECT).then(async (cwd) => {
    await misnomerJson(AUDIT, { cwd });
    return outcomeIn(join(cwd, 'out'));
  }));
}

it('killed and resumed, an audit gives the same results', async () => {
  const cwd = await scratchFolder(PROJECT);
  const out = join(cwd, 'out');
  const doomed = misnomer(AUDIT, { cwd });
  await untilResults(out, 5, doomed);
  doomed.kill('SIGKILL');
  expect((await doomed).signal).toBe('SIGKILL');
  await appendFile(join(out, 'results.jsonl'), '{"formatVersion":1,"id":"src/pa');

  const { results } = await expected();
  expect(new Set(results.map(({ id }) => id)).size).toBe(30);
  expect((await misnomer(AUDIT, { cwd })).stderr).toMatch(/resuming/);
  expect(outcomeIn(out)).toEqual(await expected());
});

const lacksRedis = !process.env.CI && !which.sync('redis-server', { nothrow: true });
if (lacksRedis) console.warn("The queue's tests are skipped: redis-server is not installed.");

describe.skipIf(lacksRedis)('through a queue', () => {
  async function redisForTest() {
    const redis = await startRedis();
    onTestFinished(() => void redis.server.kill());
    return redis;
  }

  async function jobsLeft(url: string) {
    const client = new Redis(url);
    const jobs = await client.keys('bull:misnomer:*-[0-9]');
    client.disconnect();
    return jobs.length;
  }

  /** In an empty folder, since a worker needs no file of the audit's. */
  async function startWorker(url: string, model: string[]) {
    const cwd = await scratchFolder();
    const running = misnomer(['worker', '--queue', url, ...model], { cwd });
    onTestFinished(() => void running.kill('SIGKILL'));
    await untilSaid(running.stderr, 'ready');
    return { running, cwd };
  }

  it('two workers, with one killed midway, give the same results and leave no job', async () => {
    const [{ url }, cwd] = [await redisForTest(), await scratchFolder(PROJECT)];
    const [doomed, survivor] = await Promise.all([startWorker(url, MODEL), startWorker(url, MODEL)]);
    const running = misnomer([...AUDIT, '--queue', url], { cwd });
    await untilResults(join(cwd, 'out'), 5, running);
    doomed.running.kill('SIGKILL');
    expect((await running).exitCode).toBe(0);
    expect(outcomeIn(join(cwd, 'out'))).toEqual(await expected());

    const client = new Redis(url);
    const keys = await client.keys('*');
    client.disconnect();
    // An idle worker keeps these two, which hold only settings.
    expect(keys.filter((key) => !/:(meta|stalled-check)$/.test(key))).toEqual([]);
    survivor.running.kill('SIGTERM');
    const { stdout, stderr } = await survivor.running;
    expect(stdout).toMatch(/^Did \d+ jobs/);
    expect(stderr).not.toContain(PASSWORD);
  });

  it("a second audit waits for the queue, and a killed audit's jobs are not done", async () => {
    const [{ url }, cwd] = [await redisForTest(), await scratchFolder({ 'a.py': query('a') })];
    const args = ['audit', 'a.py', ...ZEBRA_FLAGS, '--queue', url];
    const first = misnomer(args, { cwd });
    await untilSaid(first.stderr, 'waiting for a worker');
    const second = misnomer(args, { cwd });
    await untilSaid(second.stderr, 'waiting for another audit');
    second.kill('SIGINT');
    expect((await second).exitCode).toBe(130);

    first.kill('SIGKILL');
    await first;
    const client = new Redis(url);
    await client.del(LEASE.key);
    client.disconnect();
    const { running } = await startWorker(url, ['--model', DETECTOR]);
    await expect.poll(() => jobsLeft(url), { timeout: 20_000 }).toBe(0);
    running.kill('SIGTERM');
    expect((await running).stdout).toBe('Did 0 jobs.');
  });

  it("a worker with another model refuses, and does not run the audit's command", async () => {
    const [{ url }, cwd] = [await redisForTest(), await scratchFolder({ 'a.py': query('a') })];
    const worker = await startWorker(url, ['--model', DETECTOR]);
    const model = DETECTOR.replace('cmd:', 'cmd:echo > ran && ');
    const { exitCode, stderr } = await misnomer(['audit', 'a.py', '--model', model, '--queue', url], { cwd });
    expect(exitCode).toBe(2);
    expect(stderr).toMatch(/^misnomer: the worker on .*: its model, cmd:.* is not the audit's$/);
    expect([await readdir(cwd), await readdir(worker.cwd)]).toEqual([['a.py', 'ran'], []]);
  });

  it('says what is wrong with the queue, without its password', async () => {
    const [{ url }, cwd] = [await redisForTest(), await scratchFolder({ 'a.py': query('a') })];
    const audit = ['audit', 'a.py', ...ZEBRA_FLAGS, '--wait', '1', '--queue'];
    const closed = url.replace(/\d+$/, `${await freePort()}`);
    for (const [args, code, message] of [
      [['audit', 'a.py', `--api-key=${PASSWORD}`], 2, /unknown option/],
      [[...audit, url], 3, /no worker for 1 s/],
      [[...audit, closed], 3, /cannot reach Redis.*ECONNREFUSED/],
      [['worker', '--queue', url.replace(PASSWORD, `${PASSWORD}s`)], 3, /WRONGPASS/],
      [['worker', '--queue', url.replace('redis', 'radish')], 2, /takes a URL/],
      [['audit', url], 2, /no such file/],
    ] as const) {
      const { exitCode, stderr } = await misnomer(args, { cwd });
      expect([exitCode, stderr]).toEqual([code, expect.stringMatching(message)]);
      expect(stderr).not.toContain(PASSWORD);
    }
  });
});
