import { readFile } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { InputError, messageOf } from './errors.js';
import type { SourceFile } from './source.js';

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

export async function readSource(path: string): Promise<SourceFile> {
  const bytes = await readFile(path).catch((error: unknown) => {
    throw fileError(path, error);
  });
  return decodeSource(path, bytes);
}

export function decodeSource(path: string, bytes: Uint8Array): SourceFile {
  try {
    return { path, text: utf8.decode(bytes) };
  } catch {
    throw new InputError(`${path}: not UTF-8 text (a binary file, or one saved in another encoding)`);
  }
}

/** Words a failed file operation as `path: no such file or directory`. */
export function fileError(path: string, error: unknown): InputError {
  const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return new InputError(`${path}: ${cause ?? messageOf(error)}`);
}
