// Files of one record a line, read without holding them. Offsets are in bytes, so a line can be found again.
import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { splitLines, type LinePlace } from '../../core/split-lines.js';

export type { LinePlace };

export const linesOf = (path: string, mostBytes?: number) => splitLines(createReadStream(path), mostBytes);

export async function readLine(path: string, { start, length }: LinePlace): Promise<Buffer> {
  const file = await open(path);
  try {
    return (await file.read(Buffer.alloc(length), 0, length, start)).buffer;
  } finally {
    await file.close();
  }
}
