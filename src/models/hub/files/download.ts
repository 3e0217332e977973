// The hub library's own way into the cache prints to stdout, checks nothing and lets two processes write one file.
import { createHash } from 'node:crypto';
import { constants, createReadStream, statSync } from 'node:fs';
import { link, mkdir, open, realpath, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import lockfile from 'proper-lockfile';
import type { Entry } from './hub-client.js';

/** A run that was suspended may lose its lock. It then writes the same bytes to the same places as the one that took it. */
const LOCKING = { realpath: false, stale: 5000, onCompromised: () => undefined };
const LOCK_POLL_MS = 200;

export interface Source {
  /** Where the same bytes may be on the disk already. */
  readonly copies: readonly string[];
  /** Called once, when there turns out to be something to wait for. */
  onStart(): void;
  read(start: number): AsyncIterable<Uint8Array>;
}

const sizeAt = (path: string) => statSync(path, { throwIfNoEntry: false })?.size;

export const isDiskError = (error: unknown) => error instanceof Error && 'syscall' in error;

/** `target` appears whole and checked, or not at all. What arrived before a kill or a lost connection is kept. */
export async function download(target: string, entry: Entry, source: Source): Promise<void> {
  const isWhole = () => sizeAt(target) === entry.size;
  if (isWhole()) return;
  let hasStarted = false;
  const start = () => {
    if (!hasStarted) source.onStart();
    hasStarted = true;
  };
  await mkdir(dirname(target), { recursive: true });
  const release = await lock(target, start);
  const partial = `${target}.incomplete`;
  try {
    if (!isWhole()) await linkCopy(target, entry, source.copies);
    // What an earlier run left may be damaged, as after a power cut, which is worth one fresh start.
    for (let attempts = sizeAt(partial) ? 2 : 1; !isWhole(); attempts--) {
      if (attempts === 0) throw new Error('what arrived does not match its checksum');
      await fill(partial, entry, source, start);
      if (await holds(partial, entry)) await rename(partial, target);
      else await rm(partial, { force: true });
    }
    await rm(partial, { force: true });
  } catch (error) {
    // A full disk gets its room back.
    if (isDiskError(error) || !sizeAt(partial)) await rm(partial, { force: true });
    throw error;
  } finally {
    await release().catch(() => undefined);
  }
}

/** The library's own retries would also wait for ever on a disk that is full or cannot be written. */
async function lock(target: string, onWait: () => void): Promise<() => Promise<void>> {
  for (;;) {
    try {
      return await lockfile.lock(target, LOCKING);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
      onWait();
      await sleep(LOCK_POLL_MS);
    }
  }
}

/** A hard link takes no room, and on Windows no privilege. */
async function linkCopy(target: string, entry: Entry, copies: readonly string[]): Promise<void> {
  for (const copy of copies) {
    if (!(await holds(copy, entry))) continue;
    await rm(target, { force: true });
    return link(await realpath(copy), target).catch(() => undefined);
  }
}

/** Asks again after a failure for as long as each attempt brings more. */
async function fill(path: string, { size }: Entry, source: Source, onChunk: () => void): Promise<void> {
  const file = await open(path, constants.O_WRONLY | constants.O_CREAT);
  try {
    for (let position = (await file.stat()).size; position < size;) {
      const before = position;
      try {
        for await (const chunk of source.read(position)) {
          onChunk();
          const { bytesWritten } = await file.write(chunk, 0, chunk.length, position);
          position += bytesWritten;
          // The next write says why.
          if (bytesWritten < chunk.length) break;
        }
      } catch (error) {
        if (isDiskError(error) || position === before) throw error;
      }
    }
    await file.sync();
  } finally {
    await file.close();
  }
}

async function holds(path: string, { size, checksum }: Entry): Promise<boolean> {
  if (sizeAt(path) !== size) return false;
  const hash = checksum.length === 64 ? createHash('sha256') : createHash('sha1').update(`blob ${size}\0`);
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk as Buffer);
  return hash.digest('hex') === checksum;
}
