import { createReadStream } from 'node:fs';
import { InputError } from '../core/errors.js';
import { decodeSource, fileError } from '../core/read-source.js';
import type { SourceFile } from '../core/source.js';
import { splitLines } from '../core/split-lines.js';

const MOST_MEGABYTES = 20;

/** The lines of a file that are not blank. Each one's `path` is `file:line`, for messages. */
export async function* filledLines(path: string): AsyncGenerator<SourceFile> {
  try {
    for await (const { place, bytes } of splitLines(createReadStream(path), MOST_MEGABYTES * 1e6)) {
      const name = `${path}:${place.line}`;
      if (place.length > MOST_MEGABYTES * 1e6)
        throw new InputError(`${name}: longer than ${MOST_MEGABYTES} MB`);
      const line = decodeSource(name, bytes);
      if (line.text.trim()) yield line;
    }
  } catch (error) {
    throw error instanceof InputError ? error : fileError(path, error);
  }
}
