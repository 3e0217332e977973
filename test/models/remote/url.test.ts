import { inspect } from 'node:util';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { InputError } from '../../../src/core/errors.js';
import { range } from '../../../src/core/lists.js';
import type { Program } from '../../../src/index.js';
import { publicName } from '../../../src/models/remote/index.js';
import { standIn } from '../../support/stand-in.js';
import { ONE, opened, programOf } from './support.js';

interface Request {
  id: number;
  programs: Program[];
}

const echo = ({ id, programs }: Request) => ({
  id,
  results: programs.map(({ source }) => ({ prediction: source })),
});
const KEY = 'sk-test/0123456789abcdef';

afterEach(() => vi.unstubAllEnvs());

describe('a model behind a URL', () => {
  it('gets each text once, in batches, and answers in order', async () => {
    const { origin, received } = await standIn(echo);
    const sources = range(40).map((i) => `text ${i % 20}`);
    const answers = await (await opened(origin)).predict(sources.map(programOf));
    expect(answers.map(({ prediction }) => prediction)).toEqual(sources);
    expect(received.map(({ body }) => body.programs.length)).toEqual([16, 4]);
  });

  it('retries a broken connection, and waits as long as Retry-After says', async () => {
    const { origin, received } = await standIn<Request>((body, response, count) => {
      if (count === 1) return response.writeHead(429, { 'retry-after': '1' }).end();
      return count === 2 ? response.destroy() : echo(body);
    });
    expect(await (await opened(origin)).predict(ONE)).toHaveLength(1);
    expect(received[1]!.time - received[0]!.time).toBeGreaterThan(950);
  });

  it.each([
    [503, 3, 'HTTP 503, after 3 attempts: busy'],
    [400, 1, 'HTTP 400: busy'],
  ])('gives up on status %i after %i requests', async (status, requests, message) => {
    const { origin, received } = await standIn((_, response) =>
      response.writeHead(status, { 'retry-after': '0' }).end('busy\n'),
    );
    await expect((await opened(origin, { retries: 2 })).predict(ONE)).rejects.toThrow(message);
    expect(received).toHaveLength(requests);
  });

  it('times out on a body that stalls', async () => {
    const { origin } = await standIn((_, response) => void response.write('{"id":'));
    const model = await opened(origin, { requestTimeout: 0.2, retries: 0 });
    await expect(model.predict(ONE)).rejects.toThrow('no reply within 0.2 s');
  });

  it('is cancelled in the middle of a request, and can be asked again', async () => {
    const cancellation = new AbortController();
    const { origin } = await standIn<Request>((body, _, count) =>
      count > 1 ? echo(body) : cancellation.abort(new Error('enough')),
    );
    const model = await opened(origin, { requestTimeout: 3600 });
    await expect(model.predict(ONE, cancellation.signal)).rejects.toThrow('enough');
    expect(await model.predict(ONE)).toHaveLength(1);
  });

  it('follows no redirect', async () => {
    const elsewhere = await standIn(echo);
    const { origin } = await standIn((_, response) =>
      response.writeHead(307, { location: elsewhere.origin }).end(),
    );
    await expect((await opened(origin)).predict(ONE)).rejects.toThrow('redirects are not followed');
    expect(elsewhere.received).toEqual([]);
  });
});

describe('keys', () => {
  it('sends OPENAI_API_KEY only to the host that it is for', async () => {
    const [home, other] = [await standIn(echo), await standIn(echo)];
    vi.stubEnv('OPENAI_API_KEY', KEY);
    for (const base of ['', `${home.origin}/v1`]) {
      vi.stubEnv('OPENAI_BASE_URL', base);
      for (const { origin } of [home, other]) await (await opened(origin)).predict(ONE);
    }
    const sent = [home, other].map(({ received }) => received.map(({ headers }) => headers.authorization));
    expect(sent).toEqual([
      [undefined, `Bearer ${KEY}`],
      [undefined, undefined],
    ]);
  });

  it.each([
    ['an option', (origin: string) => opened(origin, { apiKey: KEY })],
    ['a variable', (origin: string) => opened(origin, { apiKeyEnv: 'MINE' })],
    ['a password', (origin: string) => opened(origin.replace('//', `//me:${encodeURIComponent(KEY)}@`))],
    ['a query', (origin: string) => opened(`${origin}/?api_key=${encodeURIComponent(KEY)}`)],
  ])('sends a key from %s, and shows it nowhere', async (_, open) => {
    vi.stubEnv('MINE', KEY);
    const { origin, received } = await standIn<Request>(({ id }, response, count) => {
      const seen = `${response.req.headers.authorization ?? ''} ${response.req.url!} ${KEY} sk-te*******cdef`;
      if (count === 1) return response.writeHead(401).end(seen);
      return count === 2 ? response.end(`${'x'.repeat(280)} ${KEY}`) : { id, results: [{ prediction: KEY }] };
    });
    const model = await open(origin);
    const shown = [model.name];
    for (let i = 0; i < 3; i++)
      shown.push(inspect(await model.predict(ONE).catch((error: unknown) => error)));
    expect(shown.join()).toContain('HTTP 401');
    expect(shown.join()).not.toMatch(/sk-te|cdef|bWU6/);
    const { headers, path } = received[0]!;
    expect([`Bearer ${KEY}`, `Basic ${btoa(`me:${KEY}`)}`, `/?api_key=${encodeURIComponent(KEY)}`]).toContain(
      headers.authorization ?? path,
    );
  });

  it.each([
    [
      'https://me:p@ss@host.test/a?api-version=2024-10-21&key=abc#model=m&max_tokens=9',
      'https://host.test/a?api-version=2024-10-21&key=***#model=m&max_tokens=9',
    ],
    ['https://host.test/?k=AIzaSyD4x9Qw7Lm2Np5Rt8Vb1', 'https://host.test/?k=***'],
    ['https://me:pa#s/s@host.test/', 'https://host.test/'],
    [
      'cmd:HF_TOKEN=abc python m.py --api-key "d e" --tokenizer t',
      'cmd:HF_TOKEN=*** python m.py --api-key *** --tokenizer t',
    ],
    ['models/key=value', 'models/key=value'],
    ["cmd:ask -H 'x-api-key: sk-1'", "cmd:ask -H 'x-api-key: ***'"],
    ["cmd:ask -H 'Authorization: Basic dTpw'", "cmd:ask -H 'Authorization: Basic ***'"],
  ])('shows %s as %s', (name, shown) => expect(publicName(name)).toBe(shown));

  it('refuses a key that is missing or cannot be sent, without showing it', async () => {
    const { origin } = await standIn(echo);
    for (const options of [{ apiKeyEnv: KEY }, { apiKey: `${KEY}\nmore` }]) {
      const error = await opened(origin, options).catch((error: unknown) => error);
      expect(error).toBeInstanceOf(InputError);
      expect(inspect(error)).not.toContain(KEY);
    }
  });
});
