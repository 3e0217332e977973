import { closeSync, fstatSync, openSync, readSync, realpathSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, resolve, sep } from 'node:path';
import { messageOf, ModelError } from '../core/errors.js';
import { decodeGraph, type ExternalReader } from './decode.js';
import type { Graph } from './graph.js';

/** Node reads less than 2 GB at a time. */
const MOST_BYTES_PER_READ = 1 << 30;

/** Reads an `.onnx` file, with the weights that it keeps in files beside it. */
export async function readGraph(path: string): Promise<Graph> {
  try {
    return decodeGraph(await readFile(path), readerBeside(path));
  } catch (error) {
    throw new ModelError(`${path}: ${messageOf(error)}`, { cause: error });
  }
}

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

function readPart(path: string, offset: number, length: number): ArrayBuffer {
  const file = openSync(path, 'r');
  try {
    const cutShort = () => new Error(`its weights, ${path}, are cut short`);
    if (!(offset >= 0 && offset + length <= fstatSync(file).size)) throw cutShort();
    const bytes = new Uint8Array(length);
    for (let done = 0; done < length;) {
      const count = readSync(file, bytes.subarray(done, done + MOST_BYTES_PER_READ), {
        position: offset + done,
      });
      if (!count) throw cutShort();
      done += count;
    }
    return bytes.buffer;
  } finally {
    closeSync(file);
  }
}
