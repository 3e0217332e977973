import dns from 'node:dns';
import { mkdir, readdir, readFile, stat, truncate, utimes, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { expect, it, onTestFinished, vi } from 'vitest';
import { assetPath } from '../../../src/assets.js';
import { fetchModel } from '../../../src/models/index.js';
import { misnomer, misnomerWithRoom } from '../../support/command-line.js';
import { FIRST, listening, MODEL, NAME, PART, SECOND, startHub } from './stand-in-hub.js';

const PREDICT = ['predict', assetPath('examples', 'example.py'), '--threads', '1', '--model', NAME];
const PATIENTLY = { timeout: 60_000 };

type Hub = Awaited<ReturnType<typeof startHub>>;

async function expectOnlyTheModel({ cached, files, commit }: Hub) {
  expect(await readdir(cached('snapshots', commit, 'onnx'))).toEqual(['model.onnx']);
  expect((await readFile(cached('snapshots', commit, MODEL))).equals(files.get(MODEL)!)).toBe(true);
}

it('asks for the rest when a reply breaks off', async () => {
  const hub = await startHub();
  hub.fault = 'cut';
  await fetchModel(NAME);
  expect(hub.downloads.slice(2)).toEqual([MODEL, `${MODEL} from ${PART}`, `${MODEL} from ${2 * PART}`]);
  await expectOnlyTheModel(hub);
});

it.each([
  ['rangeless', 'sent less'],
  ['stall', 'nothing came for 1 s'],
  ['damage', 'checksum'],
] as const)('keeps the earlier commit when an update fails: %s', async (fault, cause) => {
  const hub = await startHub();
  await fetchModel(NAME);
  Object.assign(hub, { commit: SECOND, fault });
  hub.files.set(MODEL, hub.files.get('onnx/model_qdq.onnx')!);
  if (fault === 'stall') vi.stubEnv('HF_HUB_DOWNLOAD_TIMEOUT', '1');
  await expect(fetchModel(NAME)).rejects.toThrow(new RegExp(`${MODEL}.*${cause}`));
  vi.stubEnv('HF_HUB_DOWNLOAD_TIMEOUT', '');
  hub.fault = 'down';
  expect(await fetchModel(NAME)).toEqual({ commit: FIRST });
  hub.fault = '';
  expect(await fetchModel(NAME)).toEqual({ commit: SECOND });
  await expectOnlyTheModel(hub);
});

it('waits for another run, and goes on from where that one was killed', async () => {
  const hub = await startHub();
  hub.fault = 'stall';
  const target = hub.cached('snapshots', FIRST, MODEL);
  const run = misnomer(PREDICT, { env: { HF_HUB_DOWNLOAD_TIMEOUT: '3600' } });
  onTestFinished(() => void run.kill('SIGKILL'));
  await vi.waitFor(async () => expect((await stat(`${target}.incomplete`)).size).toBe(PART), PATIENTLY);
  hub.fault = '';
  const onDownload = vi.fn();
  const waiting = fetchModel(NAME, { onDownload });
  await vi.waitFor(() => expect(onDownload).toHaveBeenCalled(), PATIENTLY);
  run.kill('SIGKILL');
  await run;
  // Spares the wait for the lock to go stale.
  await utimes(`${target}.lock`, 0, 0).catch(() => undefined);
  await waiting;
  expect(hub.downloads.slice(2)).toEqual([MODEL, `${MODEL} from ${PART}`]);
  await expectOnlyTheModel(hub);
});

it('says in one line that the disk is full, and gives the room back', async () => {
  const hub = await startHub();
  const { exitCode, stderr } = await misnomerWithRoom(100, PREDICT);
  expect(exitCode).toBe(3);
  expect(stderr).toMatch(/^misnomer: .*model.onnx cannot be written to .*HF_HUB_CACHE.*too large.*$/);
  expect(await readdir(hub.cached('snapshots', FIRST, 'onnx'))).toEqual([]);
});

it.each([MODEL, 'tokenizer.json'])('downloads %s again if it was cut short in the cache', async (path) => {
  const hub = await startHub();
  await fetchModel(NAME);
  await truncate(hub.cached('snapshots', FIRST, path), 100);
  await fetchModel(NAME);
  expect((await readFile(hub.cached('snapshots', FIRST, path))).equals(hub.files.get(path)!)).toBe(true);
});

it.each([PART, 100 * PART])('starts afresh when the %i bytes that a run left are damaged', async (size) => {
  const hub = await startHub();
  await mkdir(hub.cached('snapshots', FIRST, 'onnx'), { recursive: true });
  await writeFile(hub.cached('snapshots', FIRST, `${MODEL}.incomplete`), Buffer.alloc(size));
  await fetchModel(NAME);
  await expectOnlyTheModel(hub);
});

it('resumes from the host that the hub redirects to, and gives it no token', async () => {
  const hub = await startHub();
  const tokens: unknown[] = [];
  const storage = createServer(({ headers }, response) => {
    tokens.push(headers.authorization);
    const start = Number(/\d+/.exec(headers.range ?? '0')![0]);
    response.writeHead(start ? 206 : 200).end(hub.files.get(MODEL)!.subarray(start, start + PART));
  });
  hub.storage = `http://${await listening(storage)}`;
  await fetchModel(NAME);
  expect(tokens).toEqual([undefined, undefined, undefined]);
  await expectOnlyTheModel(hub);
});

it('goes through HTTPS_PROXY, but not to a hub on this machine', async () => {
  await startHub();
  const local = process.env.HF_ENDPOINT!;
  const tunnels: unknown[] = [];
  const proxy = createServer().on('connect', ({ url, headers }, socket) => {
    tunnels.push([url, headers.authorization]);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  for (const name of ['https_proxy', 'no_proxy', 'NO_PROXY']) vi.stubEnv(name, '');
  vi.stubEnv('HTTPS_PROXY', await listening(proxy));
  // Even a client that ignores the proxy must not leave the machine.
  const lookup = vi.spyOn(dns, 'lookup').mockImplementation((host) => {
    throw new Error(`${host} was looked up`);
  });
  onTestFinished(() => lookup.mockRestore());

  vi.stubEnv('HF_ENDPOINT', 'https://hub.invalid');
  await expect(fetchModel(NAME)).rejects.toThrow(/cannot be fetched: Proxy.*403/);
  vi.stubEnv('HF_ENDPOINT', local.replace('http:', 'https:'));
  await expect(fetchModel(NAME)).rejects.toThrow(/cannot be fetched/);
  expect(tunnels).toEqual([['hub.invalid:443', undefined]]);
});
