import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export type ModelServer = Awaited<ReturnType<typeof startModelServer>>;

/** On loopback: a chat endpoint that says "risky" of code in which `counts` is gone, and 404 at any other path. */
export async function startModelServer() {
  const received: { path: string; body: string; authorization?: string }[] = [];
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      received.push({ path: request.url!, body, authorization: request.headers.authorization });
      if (!request.url!.endsWith('/chat/completions')) return response.writeHead(404).end();
      const content = body.includes('counts') ? 'safe' : 'risky';
      return response.end(JSON.stringify({ choices: [{ message: { role: 'assistant', content } }] }));
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { origin, received, close: () => server.close().closeAllConnections() };
}
