import { readdir, readFile, stat, truncate, utimes } from 'node:fs/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import { assetPath } from '../../../src/assets.js';
import { fetchModel } from '../../../src/models/index.js';
import { misnomer, misnomerWithRoom } from '../../support/command-line.js';
import { FIRST, MODEL, NAME, PART, SECOND, startHub } from './stand-in-hub.js';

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
