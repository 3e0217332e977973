import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export interface Received<Body> {
  readonly body: Body;
  readonly headers: IncomingHttpHeaders;
  readonly path: string;
  readonly time: number;
}

/** A server on loopback, closed when the test ends. What `answer` returns is sent as JSON; with nothing, it writes itself. */
export async function standIn<Body>(
  answer: (body: Body, response: ServerResponse, count: number) => unknown,
) {
  const received: Received<Body>[] = [];
  const server = createServer((request, response) => {
    void json(request).then(async (value) => {
      const body = value as Body;
      received.push({ body, headers: request.headers, path: request.url!, time: performance.now() });
      const reply = await answer(body, response, received.length);
      if (reply && reply !== response) response.end(JSON.stringify(reply));
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, received };
}
