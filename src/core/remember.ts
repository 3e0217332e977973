import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { replaceFile } from './replace-file.js';

/** Writes a note to a cache. One that is full or read-only costs only finding the fact out again. */
export async function remember(path: string, text: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true })
    .then(() => replaceFile(path, text))
    .catch(() => undefined);
}
