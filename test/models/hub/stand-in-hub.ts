import { hash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { scratchFolder } from '../../support/scratch-folder.js';
import { exported } from './exports.js';

export const NAME = 'hf:acme/detector';
export const [FIRST, SECOND] = ['1'.repeat(40), '2'.repeat(40)];
export const MODEL = 'onnx/model.onnx';
export const PATHS = ['config.json', 'tokenizer.json', MODEL, 'onnx/model_qdq.onnx'];
/** How much of a graph is sent before a fault. */
export const PART = 30_000;

/** All but `down` strike only the graphs. A `rangeless` hub breaks off too, and always starts from the first byte. */
type Fault = '' | 'down' | 'gated' | 'damage' | 'stall' | 'cut' | 'rangeless';

/** Stands in for the hub, with one repository, and for an empty cache. */
export async function startHub() {
  const files = new Map(PATHS.map((path) => [path, readFileSync(exported(`distilbert/${path}`))]));
  const home = await scratchFolder();
  const hub = {
    ...{ files, home, commit: FIRST, fault: '' as Fault },
    /** Where the graphs are kept, if not on the hub itself. */
    storage: '',
    requests: [] as string[],
    /** Each with the byte that it starts from, unless that is the first. */
    downloads: [] as string[],
    tokens: new Set<string | undefined>(),
    cached: (...parts: string[]) => join(home, 'hub', 'models--acme--detector', ...parts),
  };
  const server = createServer(({ url = '', headers }, response) => {
    hub.requests.push(url);
    hub.tokens.add(headers.authorization);
    if (hub.fault === 'down') return void response.writeHead(503).end();
    // As the hub does for a name from before there were organisations.
    const moved = url.replace(/^(\/api\/models)?\/detector\//, '$1/acme/detector/');
    if (moved !== url) return void response.writeHead(307, { location: moved }).end();
    if (!url.includes('acme/detector')) return void response.writeHead(404).end();

    const path = url.split(`/resolve/${hub.commit}/`)[1] ?? '';
    const content = files.get(path);
    if (!content)
      return void response.end(
        JSON.stringify(url.includes('/tree/') ? listingOf(files) : { sha: hub.commit }),
      );
    if (hub.storage && path.endsWith('.onnx'))
      return void response.writeHead(302, { location: `${hub.storage}/${path}` }).end();
    const fault = path.endsWith('.onnx') ? hub.fault : '';
    if (fault === 'gated') return void response.writeHead(403).end();
    const start = fault === 'rangeless' ? 0 : Number(/\d+/.exec(headers.range ?? '0')![0]);
    hub.downloads.push(start ? `${path} from ${start}` : path);
    response.writeHead(start ? 206 : 200);
    const rest = content.subarray(start);
    if (fault === 'damage') response.end(rest.toReversed());
    else if (fault === 'stall') response.write(content.subarray(start, PART));
    else response.end(fault ? rest.subarray(0, PART) : rest);
  });
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('HF_ENDPOINT', `http://${await listening(server)}/`);
  vi.stubEnv('HF_HOME', home);
  vi.stubEnv('XDG_CACHE_HOME', home);
  vi.stubEnv('HF_TOKEN', 'hf_secret');
  for (const name of ['HF_HUB_CACHE', 'HUGGINGFACE_HUB_CACHE', 'HF_HUB_OFFLINE', 'TRANSFORMERS_OFFLINE'])
    vi.stubEnv(name, '');
  for (const name of ['HF_TOKEN_PATH', 'HUGGING_FACE_HUB_TOKEN', 'HF_HUB_DISABLE_IMPLICIT_TOKEN'])
    vi.stubEnv(name, '');
  return hub;
}

/** Starts a server for the length of a test, and gives its host and port. */
export async function listening(server: Server): Promise<string> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

function listingOf(files: ReadonlyMap<string, Buffer>) {
  return [...files].map(([path, bytes]) => ({
    ...{ type: 'file', path, size: bytes.length },
    oid: hash('sha1', Buffer.concat([Buffer.from(`blob ${bytes.length}\0`), bytes])),
    ...(path.endsWith('.onnx') && { lfs: { oid: hash('sha256', bytes) } }),
  }));
}
