import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { InputError } from '../core/errors.js';
import { decodeSource, fileError } from '../core/read-source.js';
import type { SourceFile } from '../core/source.js';

/** The lines of a file that are not blank. Each one's `path` is `file:line`, for messages. */
export async function* filledLines(path: string): AsyncGenerator<SourceFile> {
  let number = 0;
  try {
    // Latin-1 keeps the bytes, so that a line that is not UTF-8 is refused and not garbled.
    for await (const bytes of createInterface({ input: createReadStream(path, 'latin1'), crlfDelay: Infinity })) {
      const line = decodeSource(`${path}:${++number}`, Buffer.from(bytes, 'latin1'));
      if (line.text.trim()) yield line;
    }
  } catch (error) {
    throw error instanceof InputError ? error : fileError(path, error);
  }
}
