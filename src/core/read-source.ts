import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { InputError, messageOf } from './errors.js';
import { MAX_CHARACTERS, tooLarge } from './limits.js';
import type { SourceFile } from './source.js';

const MOST_BYTES_PER_CHARACTER = 3;

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** What could never be source code is refused unread, as it might have no end. */
export async function readSource(path: string): Promise<SourceFile> {
  const stats = await stat(path).catch(failedAt(path));
  if (stats.isDirectory()) throw new InputError(`${path}: a directory, not a file`);
  if (!stats.isFile()) throw new InputError(`${path}: a pipe or a device, not a file`);
  if (stats.size > MOST_BYTES_PER_CHARACTER * MAX_CHARACTERS) throw tooLarge(path);
  return { path, text: await readText(path) };
}

export async function readText(path: string): Promise<string> {
  return decodeSource(path, await readFile(path).catch(failedAt(path))).text;
}

export function decodeSource(path: string, bytes: Uint8Array): SourceFile {
  if (isUtf8(bytes)) return { path, text: utf8.decode(bytes) };
  const cause = bytes.includes(0)
    ? 'a binary file, or UTF-16'
    : `line ${firstBadLine(bytes)} is in another encoding`;
  throw new InputError(`${path}: not UTF-8 text (${cause})`);
}

function firstBadLine(bytes: Uint8Array): number {
  for (let line = 1, start = 0; ; line++) {
    const end = bytes.indexOf(0x0a, start);
    if (end < 0 || !isUtf8(bytes.subarray(start, end))) return line;
    start = end + 1;
  }
}

const failedAt = (path: string) => (error: unknown) => Promise.reject(fileError(path, error));

/** Words a failed file operation as `path: no such file or directory`. */
export function fileError(path: string, error: unknown): InputError {
  const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return new InputError(`${path}: ${cause ?? messageOf(error)}`);
}
