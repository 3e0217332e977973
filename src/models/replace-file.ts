import { writeFile } from 'atomically';
import { fileError } from '../core/read-source.js';

/** Writes a file whole or not at all. A failure, such as a full disk, names the file. */
export async function replaceFile(path: string, data: string | Uint8Array): Promise<void> {
  await writeFile(path, data).catch((error: unknown) => Promise.reject(fileError(path, error)));
}
