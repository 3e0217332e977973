import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import pLimit from 'p-limit';
import { fileError } from '../../core/read-source.js';
import { MAX_REQUEST_BYTES, TOO_LARGE, type Answerer, type Reply } from './answer.js';

const HOST = '127.0.0.1';

interface HttpOptions {
  /** 0 takes any free one. */
  readonly port: number;
  /** Whether the path is a secret, which keeps the machine's other users out. */
  readonly isPrivate: boolean;
  readonly signal: AbortSignal;
  readonly onListening: (url: string) => void;
}

/** Answers POST requests on loopback, one at a time, until `signal` aborts. */
export async function serveHttp(
  answer: Answerer,
  { port, isPrivate, signal, onListening }: HttpOptions,
): Promise<void> {
  const path = isPrivate ? `/${randomUUID()}` : '/';
  const inTurn = pLimit(1);
  async function respond(request: IncomingMessage): Promise<[number, Reply]> {
    const refusal = refusalOf(request, path);
    if (refusal) return [refusal[0], { error: refusal[1] }];
    const body = await buffer(request);
    const reply = await inTurn(() => answer(body));
    return ['error' in reply ? 400 : 200, reply];
  }
  const server = createServer((request, response) => {
    respond(request).then(
      ([status, reply]) =>
        response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(reply)),
      () => response.destroy(),
    );
  });
  await once(server.listen({ port, host: HOST, signal }), 'listening', { signal }).catch((error: unknown) => {
    throw signal.aborted ? error : fileError(`${HOST}:${port}`, error);
  });
  signal.addEventListener('abort', () => server.closeAllConnections());
  onListening(`http://${HOST}:${(server.address() as AddressInfo).port}${path}`);
  await once(server, 'close');
}

function refusalOf({ method, url, headers }: IncomingMessage, path: string): [number, string] | undefined {
  // A browser names the page on every POST, and a page that has turned its own name to loopback still sends that name.
  if (headers.origin !== undefined || !/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host ?? ''))
    return [403, 'web pages and other hosts may not use this service'];
  if (url !== path) return [404, 'use the URL that the service printed'];
  if (method !== 'POST') return [405, 'use POST'];
  if (!headers['content-type']?.startsWith('application/json'))
    return [415, 'the Content-Type must be application/json'];
  if (headers['content-length'] === undefined) return [411, 'a request needs a Content-Length'];
  if (Number(headers['content-length']) > MAX_REQUEST_BYTES) return [413, TOO_LARGE];
  return undefined;
}
