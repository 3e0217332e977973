import { rename, rm, writeFile } from 'node:fs/promises';
import { fileError } from '../../core/read-source.js';

type Content = Parameters<typeof writeFile>[1];

/** Writes a file whole or not at all, from pieces. `partial` has a fixed name, so that kills leave no pile of them. */
export async function replaceFile(path: string, partial: string, content: Content): Promise<void> {
  try {
    await writeFile(partial, content, { flush: true });
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true });
    throw (error as NodeJS.ErrnoException).errno ? fileError(path, error) : error;
  }
}
