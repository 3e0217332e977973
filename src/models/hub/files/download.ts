// The hub library's own way into the cache prints to stdout, checks nothing and lets two processes write one file.
import { createHash } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import lockfile from 'proper-lockfile';
import type { Entry } from './hub-client.js';

const WAIT_FOR_OTHERS = { forever: true, minTimeout: 100, maxTimeout: 1000 };

/** `target` appears whole and checked, or not at all. */
export async function download(
  target: string,
  { size, checksum }: Entry,
  open: () => Promise<AsyncIterable<Uint8Array>>,
): Promise<void> {
  await mkdir(dirname(target), { recursive: true });
  const partial = `${target}.incomplete`;
  // A folder that cannot be written must fail here, since the lock would be tried for ever.
  await writeFile(partial, '', { flag: 'a' });
  const release = await lockfile.lock(target, { realpath: false, retries: WAIT_FOR_OTHERS });
  try {
    if (existsSync(target)) return;
    const hash = checksum.length === 64 ? createHash('sha256') : createHash('sha1').update(`blob ${size}\0`);
    await pipeline(
      await open(),
      async function* (chunks: AsyncIterable<Uint8Array>) {
        for await (const chunk of chunks) {
          hash.update(chunk);
          yield chunk;
        }
      },
      createWriteStream(partial, { flush: true }),
    );
    if (hash.digest('hex') !== checksum) throw new Error('what arrived does not match its checksum');
    await rename(partial, target);
  } finally {
    await rm(partial, { force: true });
    await release();
  }
}
