import { hash } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { fetchModel } from '../../../src/models/index.js';
import { open } from './exports.js';
import { FIRST, MODEL, NAME, PATHS, SECOND, startHub } from './stand-in-hub.js';

it('downloads only what it needs, once, however many ask at a time', async () => {
  const hub = await startHub();
  const [options] = await Promise.all([fetchModel(NAME), fetchModel(NAME)]);
  expect(hub.downloads).toEqual(PATHS.slice(0, 3));
  expect([...hub.tokens]).toEqual(['Bearer hf_secret']);
  expect(options).toEqual({ commit: FIRST });

  hub.requests.length = 0;
  expect((await open(NAME, options)).task).toBe('classify');
  expect(hub.requests).toEqual([]);
  await fetchModel(`${NAME}@main#onnx/model_qdq.onnx`);
  expect(hub.downloads).toEqual(PATHS);
});

it('opens a cached model while the hub is down, and asks nothing when offline', async () => {
  const hub = await startHub();
  await fetchModel(NAME);
  hub.fault = 'down';
  expect((await open(NAME)).task).toBe('classify');
  hub.requests.length = 0;
  vi.stubEnv('HF_HUB_OFFLINE', '1');
  expect((await open(NAME)).task).toBe('classify');
  await expect(fetchModel(`${NAME}@v2`)).rejects.toThrow(/not in the cache.*HF_HUB_OFFLINE/);
  expect(hub.requests).toEqual([]);
});

it('never lets the one cached file stand in for another', async () => {
  await startHub();
  await fetchModel(`${NAME}#onnx/model_qdq.onnx`);
  vi.stubEnv('HF_HUB_OFFLINE', '1');
  await expect(fetchModel(NAME)).rejects.toThrow(/onnx\/model.onnx is not in the cache/);
});

it('downloads nothing that an earlier commit or Hugging Face’s own tools have brought', async () => {
  const hub = await startHub();
  await mkdir(hub.cached('blobs'), { recursive: true });
  await writeFile(hub.cached('blobs', hash('sha256', hub.files.get(MODEL)!)), hub.files.get(MODEL)!);
  await fetchModel(NAME);
  hub.commit = SECOND;
  // As long as it was, so that only its checksum tells.
  hub.files.set('config.json', Buffer.from(String(hub.files.get('config.json')).replace('safe', 'fine')));
  expect((await open(NAME)).facts).toMatchObject({ Labels: 'fine, vulnerable' });
  expect(hub.downloads).toEqual(['config.json', 'tokenizer.json', 'config.json']);
});

it('takes a name with no organisation', async () => {
  const hub = await startHub();
  expect((await open('hf:detector')).task).toBe('classify');
  expect([...hub.tokens]).toEqual(['Bearer hf_secret']);
});

it('finds the cache and the token as Hugging Face’s own tools do', async () => {
  const hub = await startHub();
  await writeFile(join(hub.home, 'token'), 'a-mirrors-token\r\n');
  vi.stubEnv('HOME', hub.home);
  vi.stubEnv('HF_HOME', '~');
  vi.stubEnv('HF_TOKEN', '');
  await fetchModel(NAME);
  vi.stubEnv('HF_HUB_DISABLE_IMPLICIT_TOKEN', 'true');
  vi.stubEnv('HF_HUB_CACHE', join(hub.home, 'hub'));
  await fetchModel(NAME);
  expect([...hub.tokens]).toEqual(['Bearer a-mirrors-token', undefined]);
  expect(hub.downloads).toEqual(PATHS.slice(0, 3));
});

it('writes nothing outside the cache, whatever a name or a reply holds', async () => {
  const hub = await startHub();
  for (const name of ['hf:../x', 'hf:acme/..', `${NAME}@../../x`, `${NAME}#../x.onnx`, 'hf:a/b/c'])
    await expect(fetchModel(name)).rejects.toThrow(/expected hf:ORG\/NAME/);
  hub.files.set('onnx/model.onnx/../../../../../../escaped', Buffer.from('x'));
  await fetchModel(NAME);
  expect(hub.downloads).toEqual(PATHS.slice(0, 3));
  hub.commit = '../../escaped';
  await expect(fetchModel(`${NAME}@v2`)).rejects.toThrow(/names no commit/);
});

it.each([
  ['hf:acme/absent', /404.*HF_TOKEN/],
  [NAME, /model.onnx.*403.*HF_TOKEN/],
])('says what to check when the hub refuses %s', async (name, message) => {
  (await startHub()).fault = 'gated';
  await expect(fetchModel(name)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(message) as string,
  });
});
