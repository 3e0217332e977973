// Real audits, workers and Redis servers, as processes that can be killed. bench/audit.ts uses these too.
import { execa } from 'execa';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { AuditResult, AuditSummary } from '../../src/index.js';

export const PASSWORD = 'open-sesame';

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export async function startRedis(port?: number) {
  port ??= await freePort();
  const args = ['--bind', '127.0.0.1', '--port', `${port}`, '--requirepass', PASSWORD, '--save', ''];
  const server = execa('redis-server', args, { reject: false });
  await untilSaid(server.stdout, 'Ready to accept connections');
  return { server, port, url: `redis://:${PASSWORD}@127.0.0.1:${port}` };
}

export function untilSaid(stream: NodeJS.ReadableStream | null, text: string): Promise<void> {
  let said = '';
  return new Promise((resolve, reject) => {
    stream!.on('data', (data) => (said += String(data)).includes(text) && resolve());
    stream!.on('end', () => reject(new Error(`ended without saying "${text}": ${said}`)));
  });
}

/** The whole lines of a folder's results. */
function linesIn(out: string): string[] {
  const path = join(out, 'results.jsonl');
  return existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(0, -1) : [];
}

/** Resolves to how many results there are, once there are enough. */
export async function untilResults(out: string, count: number, audit: Promise<unknown>): Promise<number> {
  const ended = audit.then(() => true);
  for (;;) {
    // A large file is read less often.
    const hasEnded = await Promise.race([ended, setTimeout(5 + count / 2, false)]);
    const { length } = linesIn(out);
    if (length >= count) return length;
    if (hasEnded) throw new Error(`the audit ended with ${length} results: ${JSON.stringify(await audit)}`);
  }
}

/** Everything that an audit stored but its times, in a fixed order. */
export function outcomeIn(out: string) {
  const { summary } = JSON.parse(readFileSync(join(out, 'audit.json'), 'utf8')) as { summary: AuditSummary };
  const results = linesIn(out).map((line) => ({ ...(JSON.parse(line) as AuditResult), seconds: 0 }));
  return { summary: { ...summary, seconds: 0 }, results: results.sort((a, b) => a.id.localeCompare(b.id)) };
}
