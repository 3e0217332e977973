// Reads parts of a model's files, each straight into memory of its own.
import { closeSync, fstatSync, openSync, readSync, realpathSync } from 'node:fs';
import { dirname, resolve, sep } from 'node:path';
import type { ExternalReader } from './decode.js';

/** Node reads less than 2 GB at a time. */
const MOST_BYTES_PER_READ = 1 << 30;

export const readerBeside =
  (model: string): ExternalReader =>
  (location, offset, length) =>
    readPart(fileBeside(model, location), offset, length);

/** In the hub's cache, the model and its weights are both links into one folder of blobs. */
function fileBeside(model: string, location: string): string {
  const isIn = (folder: string, file: string) =>
    file.startsWith(folder.endsWith(sep) ? folder : folder + sep);
  const folder = realpathSync(dirname(model));
  const named = resolve(folder, location);
  if (isIn(folder, named)) {
    const real = realpathSync(named);
    if (isIn(folder, real) || isIn(dirname(realpathSync(model)), real)) return named;
  }
  throw new Error(`its weights, ${location}, lie outside its folder`);
}

export function readPart(path: string, offset: number, length: number): ArrayBuffer {
  return withParts(path, (_, read) => read(offset, length).buffer);
}

export function withParts<Result>(
  path: string,
  use: (size: number, read: (offset: number, length: number) => Uint8Array<ArrayBuffer>) => Result,
): Result {
  const file = openSync(path, 'r');
  try {
    const { size } = fstatSync(file);
    const cutShort = () => new Error(`its weights, ${path}, are cut short`);
    return use(size, (offset, length) => {
      if (!(offset >= 0 && offset + length <= size)) throw cutShort();
      const bytes = new Uint8Array(length);
      for (let done = 0; done < length;) {
        const count = readSync(
          file,
          bytes,
          done,
          Math.min(length - done, MOST_BYTES_PER_READ),
          offset + done,
        );
        if (!count) throw cutShort();
        done += count;
      }
      return bytes;
    });
  } finally {
    closeSync(file);
  }
}
