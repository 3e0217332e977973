import { globby } from 'globby';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { fetchModel } from '../../../src/models/index.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { exported, open } from './exports.js';

const NAME = 'hf:acme/detector';
const [FIRST, SECOND] = ['1'.repeat(40), '2'.repeat(40)];
const PATHS = ['config.json', 'tokenizer.json', 'onnx/model.onnx', 'onnx/model_qdq.onnx'];

afterEach(() => vi.unstubAllEnvs());

/** Stands in for the hub, with one repository, and for an empty cache. */
async function startHub() {
  const files = new Map(PATHS.map((path) => [path, readFileSync(exported(`distilbert/${path}`))]));
  const hub = {
    commit: FIRST,
    fault: '',
    requests: [] as string[],
    tokens: new Set(),
    files,
    home: await scratchFolder(),
  };
  const server = createServer(({ url = '', headers }, response) => {
    hub.requests.push(url);
    hub.tokens.add(headers.authorization);
    const content = files.get(url.split(`/resolve/${hub.commit}/`)[1] ?? '');
    const entries = [...files].map(([path, bytes]) => ({
      ...{ type: 'file', path, size: bytes.length },
      oid: hash('sha1', Buffer.concat([Buffer.from(`blob ${bytes.length}\0`), bytes])),
      ...(path.endsWith('.onnx') && { lfs: { oid: hash('sha256', bytes) } }),
    }));
    if (hub.fault === 'down' || !url.includes('acme/detector'))
      response.writeHead(hub.fault ? 503 : 404).end();
    else if (!content) response.end(JSON.stringify(url.includes('/tree/') ? entries : { sha: hub.commit }));
    else if (!url.endsWith('.onnx') || !hub.fault) response.end(content);
    else if (hub.fault === 'damage') response.end(content.toReversed());
    else response.write(content.subarray(0, 1000), () => response.destroy());
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  vi.stubEnv('HF_HUB_CACHE', `${hub.home}/hub`);
  vi.stubEnv('XDG_CACHE_HOME', hub.home);
  vi.stubEnv('HF_HUB_OFFLINE', '');
  vi.stubEnv('HF_TOKEN', 'hf_secret');
  return hub;
}

const downloads = (requests: string[]) => requests.flatMap((url) => url.split(/\/resolve\/\w+\//).slice(1));

it('downloads only what it needs, once, however many ask at a time', async () => {
  const hub = await startHub();
  const [options] = await Promise.all([fetchModel(NAME), fetchModel(NAME)]);
  expect(downloads(hub.requests)).toEqual(PATHS.slice(0, 3));
  expect([...hub.tokens]).toEqual(['Bearer hf_secret']);
  expect(options).toEqual({ commit: FIRST });

  hub.requests.length = 0;
  expect((await open(NAME, options)).task).toBe('classify');
  expect(hub.requests).toEqual([]);
  await fetchModel(`${NAME}@main#onnx/model_qdq.onnx`);
  expect(downloads(hub.requests)).toEqual(['onnx/model_qdq.onnx']);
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

it.each(['cut', 'damage'])('keeps the earlier commit when an update meets with a %s', async (fault) => {
  const hub = await startHub();
  await fetchModel(NAME);
  Object.assign(hub, { commit: SECOND, fault });
  await expect(fetchModel(NAME)).rejects.toThrow(/onnx\/model.onnx/);
  expect(await globby(`**/${SECOND}/onnx/*`, { cwd: hub.home })).toEqual([]);
  hub.fault = 'down';
  expect(await fetchModel(NAME)).toEqual({ commit: FIRST });
  hub.fault = '';
  expect(await fetchModel(NAME)).toEqual({ commit: SECOND });
});

it('writes nothing outside the cache, whatever a name or a reply holds', async () => {
  const hub = await startHub();
  for (const name of ['hf:../x', 'hf:acme/..', `${NAME}@../../x`, `${NAME}#../x.onnx`, 'hf:acme'])
    await expect(fetchModel(name)).rejects.toThrow(/expected hf:ORG\/NAME/);
  hub.files.set('onnx/model.onnx/../../../../../../escaped', Buffer.from('x'));
  await fetchModel(NAME);
  expect(downloads(hub.requests)).toEqual(PATHS.slice(0, 3));
  hub.commit = '../../escaped';
  await expect(fetchModel(`${NAME}@v2`)).rejects.toThrow(/names no commit/);
});

it('says what to check when the hub refuses', async () => {
  await startHub();
  await expect(fetchModel('hf:acme/absent')).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(/404.*HF_TOKEN/) as string,
  });
});
