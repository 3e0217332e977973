// Files of one record a line, read without holding them. Offsets are in bytes, so a line can be found again.
import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';

export interface LinePlace {
  readonly line: number;
  readonly start: number;
  readonly length: number;
}

interface Line {
  readonly place: LinePlace;
  /** Without the line feed, and cut short if the line is longer than `mostBytes`. */
  readonly bytes: Buffer;
  /** False for a last line that no line feed ends. */
  readonly isEnded: boolean;
}

export async function* linesOf(path: string, mostBytes = Infinity): AsyncGenerator<Line> {
  let place = { line: 1, start: 0, length: 0 };
  let parts: Buffer[] = [];
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    for (let at = 0; at < chunk.length;) {
      const feed = chunk.indexOf('\n', at);
      const part = chunk.subarray(at, feed < 0 ? undefined : feed);
      if (place.length <= mostBytes) parts.push(part);
      place.length += part.length;
      if (feed < 0) break;
      yield { place, bytes: Buffer.concat(parts), isEnded: true };
      place = { line: place.line + 1, start: place.start + place.length + 1, length: 0 };
      parts = [];
      at = feed + 1;
    }
  }
  if (place.length) yield { place, bytes: Buffer.concat(parts), isEnded: false };
}

export async function readLine(path: string, { start, length }: LinePlace): Promise<Buffer> {
  const file = await open(path);
  try {
    return (await file.read(Buffer.alloc(length), 0, length, start)).buffer;
  } finally {
    await file.close();
  }
}
