import { rename, rm, writeFile } from 'node:fs/promises';
import { fileError } from './read-source.js';

/** Writes a file whole or not at all, from pieces. `partial` has a fixed name, so that kills leave no pile of them. */
export async function replaceFile(
  path: string,
  content: Parameters<typeof writeFile>[1],
  partial = `${path}.partial`,
): Promise<void> {
  try {
    await writeFile(partial, content, { flush: true });
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true });
    throw (error as NodeJS.ErrnoException).errno ? fileError(path, error) : error;
  }
}
