import { Redis } from 'ioredis';
import { appendFile, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import which from 'which';
import { misnomer, misnomerJson, misnomerWithRoom } from '../support/command-line.js';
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

it('on a full disk, an audit names the file, and resumes to the same results', async () => {
  const cwd = await scratchFolder(PROJECT);
  const out = join(cwd, 'out');
  const early = await misnomerWithRoom(16, AUDIT, { cwd });
  expect(early.exitCode).toBe(2);
  expect(early.stderr).toMatch(/out.results\.jsonl: file too large; out keeps \d+ results, and the same/);
  const late = await misnomerWithRoom(56, AUDIT, { cwd });
  expect(late.stderr).toMatch(/out.report\.html: file too large/);
  expect((await readdir(out)).filter((name) => name.startsWith('.'))).toEqual([]);
  await misnomerJson(AUDIT, { cwd });
  expect(outcomeIn(out)).toEqual(await expected());
});

const lacksRedis = !process.env.CI && !which.sync('redis-server', { nothrow: true });
if (lacksRedis) console.warn("The queue's tests are skipped: redis-server is not installed.");

describe.skipIf(lacksRedis)('through a queue', () => {
  async function redisForTest(port?: number) {
    const redis = await startRedis(port);
    onTestFinished(() => void redis.server.kill('SIGKILL'));
    return redis;
  }

  async function using<Result>(url: string, use: (client: Redis) => Promise<Result>): Promise<Result> {
    const client = new Redis(url);
    return use(client).finally(() => client.disconnect());
  }

  const keysIn = (url: string, pattern: string) => using(url, (client) => client.keys(pattern));
  const JOBS = 'bull:misnomer:*-[0-9]*';
  const DEPOTS = 'misnomer:audit:*';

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

    expect([await keysIn(url, JOBS), await keysIn(url, DEPOTS)]).toEqual([[], []]);
    survivor.running.kill('SIGTERM');
    const { stdout, stderr } = await survivor.running;
    expect(stdout).toMatch(/^Did \d+ jobs/);
    expect(stderr).not.toContain(PASSWORD);
  });

  it("audits share the workers, and a killed audit's code expires and its jobs are not done", async () => {
    const files = { 'a.py': query('secret'), 'b.py': query('b'), 'c.py': query('c') + query('d') };
    const [{ url }, cwd] = [await redisForTest(), await scratchFolder(files)];
    const argsFor = (file: string) => ['audit', file, ...ZEBRA_FLAGS, '--queue', url];
    const doomed = misnomer(argsFor('a.py'), { cwd });
    await expect.poll(() => keysIn(url, JOBS), { timeout: 60_000 }).toHaveLength(1);
    doomed.kill('SIGKILL');
    await doomed;
    await using(url, async (client) => {
      const [[job], [depot]] = [await client.keys(JOBS), await client.keys(DEPOTS)];
      expect(await client.hget(job!, 'data')).not.toContain('secret');
      expect(await client.ttl(depot!)).toBeGreaterThan(0);
      await client.del(depot!);
    });

    const audits = Promise.all(['b.py', 'c.py'].map((file) => misnomerJson(argsFor(file), { cwd })));
    await expect.poll(() => keysIn(url, DEPOTS), { timeout: 60_000 }).toHaveLength(2);
    const { running } = await startWorker(url, ['--model', DETECTOR]);
    expect(await audits).toMatchObject([{ flipped: 1 }, { flipped: 2 }]);
    expect(await keysIn(url, JOBS)).toEqual([]);
    running.kill('SIGTERM');
    expect((await running).stdout).toBe('Did 5 jobs.');
  });

  it('when Redis loses everything, the audit keeps its results and the worker serves its resumption', async () => {
    const [{ url, port, server }, cwd] = [await redisForTest(), await scratchFolder(PROJECT)];
    const worker = await startWorker(url, MODEL);
    const args = [...AUDIT, '--queue', url];
    const running = misnomer(args, { cwd });
    await untilResults(join(cwd, 'out'), 1, running);
    server.kill('SIGKILL');
    await server;
    const again = await redisForTest(port);
    const { exitCode, stderr } = await running;
    expect([exitCode, stderr]).toEqual([3, expect.stringMatching(/lost the queue; out keeps \d+ result/)]);
    await misnomerJson(args, { cwd });
    expect(outcomeIn(join(cwd, 'out'))).toEqual(await expected());

    const lost = untilSaid(worker.running.stderr, 'lost Redis');
    again.server.kill('SIGKILL');
    await lost;
    worker.running.kill('SIGTERM');
    expect((await worker.running).exitCode).toBe(130);
  });

  it("takes a user's password from the environment", async () => {
    const [{ url }, cwd] = [await redisForTest(), await scratchFolder({ 'a.py': query('a') })];
    const args = [
      'audit',
      'a.py',
      ...ZEBRA_FLAGS,
      '--wait',
      '1',
      '--queue',
      url.replace(`:${PASSWORD}`, 'default'),
    ];
    const { stderr } = await misnomer(args, { cwd, env: { MISNOMER_REDIS_PASSWORD: PASSWORD } });
    expect(stderr).toMatch('no worker for 1 s');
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
      [['worker', '--queue', url.replace(PASSWORD, `${PASSWORD}%`)], 2, /takes a URL/],
      [['audit', url], 2, /no such file/],
    ] as const) {
      const { exitCode, stderr } = await misnomer(args, { cwd });
      expect([exitCode, stderr]).toEqual([code, expect.stringMatching(message)]);
      expect(stderr).not.toContain(PASSWORD);
    }
  });
});
