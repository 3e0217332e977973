import { execa } from 'execa';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { connect, type AddressInfo, type Server } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { proxyFor } from '../../../src/models/remote/proxy.js';
import { misnomer } from '../../support/command-line.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { standIn } from '../../support/stand-in.js';

/** Every name is this machine, so that no request can leave it. */
const LOCAL_NAMES = `
import dns from 'node:dns';
const { lookup } = dns;
dns.lookup = (_, ...rest) => lookup('127.0.0.1', ...rest);
`;
const CERTIFICATE =
  'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem -subj /CN=test ' +
  '-addext subjectAltName=DNS:model.invalid,DNS:localhost';

interface Request {
  id: number;
  programs: unknown[];
}
const answer = ({ id, programs }: Request) => ({ id, results: programs.map(() => ({ prediction: 'fine' })) });

async function portOf(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

/** A model behind HTTPS, and a proxy that leads only to it. */
async function setUp(mood: 'open' | 'refusing' | 'silent' | 'rude' = 'open') {
  const code = 'def f(a):\n    b = a\n    return b\n';
  const cwd = await scratchFolder({
    'a.py': code,
    'b.py': code.replace('f(', 'g('),
    'names.mjs': LOCAL_NAMES,
  });
  await execa('openssl', CERTIFICATE.split(' '), { cwd });
  const [key, cert] = [await readFile(join(cwd, 'key.pem')), await readFile(join(cwd, 'cert.pem'))];
  const port = await portOf(
    createSecureServer({ key, cert }, (request, response) => {
      void json(request).then((body) => response.end(JSON.stringify(answer(body as Request))));
    }),
  );
  const seen: unknown[] = [];
  const proxy = createServer(({ url }, response) => response.end(String(seen.push(url))));
  proxy.on('connect', ({ url, headers }, socket) => {
    seen.push([url, headers['proxy-authorization'], headers.authorization]);
    socket.on('error', () => undefined);
    if (mood === 'refusing') socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    if (mood === 'rude') socket.destroy();
    if (mood !== 'open') return;
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(connect(port, '127.0.0.1').on('error', () => undefined)).pipe(socket);
  });
  const address = `me:hunter22@127.0.0.1:${await portOf(proxy)}`;
  const predict = (model: string, settings: Record<string, string> = {}, ...options: string[]) =>
    misnomer(
      ['predict', 'a.py', 'b.py', '--model', model, '--retries', '0', '--api-key-env', 'KEY', ...options],
      {
        cwd,
        env: {
          ...{ HTTPS_PROXY: address, HTTP_PROXY: `http://${address}`, KEY: 'secret-key' },
          ...{ https_proxy: undefined, no_proxy: undefined, NO_PROXY: undefined, ...settings },
          NODE_EXTRA_CA_CERTS: join(cwd, 'cert.pem'),
          NODE_OPTIONS: `--import=${pathToFileURL(join(cwd, 'names.mjs')).href}`,
        },
      },
    );
  return { port, seen, predict, url: `https://model.invalid:${port}` };
}

afterEach(() => vi.unstubAllEnvs());

it('reaches a model through HTTPS_PROXY, which sees no key', async () => {
  const { port, url, seen, predict } = await setUp();
  expect((await predict(url)).stdout).toMatch(/f +fine.*g +fine/s);
  expect(seen[0]).toEqual([`model.invalid:${port}`, `Basic ${btoa('me:hunter22')}`, undefined]);
});

it('goes directly to a host in NO_PROXY, to this machine, and over plain HTTP', async () => {
  const { port, url, seen, predict } = await setUp();
  const plain = (await standIn(answer)).origin.replace('127.0.0.1', 'model.invalid');
  expect((await predict(url, { NO_PROXY: 'other.invalid, .model.invalid' })).stdout).toContain('fine');
  expect((await predict(`https://localhost:${port}`)).stdout).toContain('fine');
  expect((await predict(plain)).stdout).toContain('fine');
  expect(seen).toEqual([]);
});

it('names a proxy that refuses or is no URL, without its password', async () => {
  const { url, predict } = await setUp('refusing');
  const [refused, garbled] = [await predict(url), await predict(url, { HTTPS_PROXY: 'me:hunter22@[' })];
  expect([refused.exitCode, garbled.exitCode]).toEqual([3, 3]);
  expect(refused.stderr).toMatch(/HTTPS_PROXY is set.*407/);
  expect(garbled.stderr).toContain('HTTPS_PROXY is not the URL of a proxy');
  expect(refused.stderr + garbled.stderr).not.toContain('hunter22');
});

it('ends when a proxy never answers', async () => {
  const { url, predict } = await setUp('silent');
  expect((await predict(url, {}, '--request-timeout', '0.5')).stderr).toContain('no reply within 0.5 s');
});

it('ends when a proxy hangs up', async () => {
  const { url, seen, predict } = await setUp('rude');
  expect((await predict(url, {}, '--request-timeout', '5')).stderr).toContain('HTTPS_PROXY is set');
  expect(seen).toHaveLength(1);
});

it('knows this machine under each of its spellings', () => {
  vi.stubEnv('https_proxy', 'proxy.invalid:3128');
  const proxyOf = (host: string) => proxyFor(new URL(`https://${host}`));
  const own = [
    'LOCALHOST',
    'localhost.',
    'a.localhost',
    '127.1',
    '0.0.0.0',
    '[::1]',
    '[::]',
    '[::ffff:127.0.0.1]',
  ];
  expect(own.filter(proxyOf)).toEqual([]);
  for (const host of ['localhost.invalid', '127.0.0.1.invalid'])
    expect(proxyOf(host)).toBe('http://proxy.invalid:3128');
});
