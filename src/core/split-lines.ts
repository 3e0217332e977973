export interface LinePlace {
  readonly line: number;
  readonly start: number;
  readonly length: number;
}

export interface Line {
  readonly place: LinePlace;
  /** Without the line feed, and cut short if the line is longer than `mostBytes`. */
  readonly bytes: Buffer;
  /** False for a last line that no line feed ends. */
  readonly isEnded: boolean;
}

/** The lines of a stream. One that never ends cannot fill the memory. */
export async function* splitLines(stream: AsyncIterable<Buffer>, mostBytes = Infinity): AsyncGenerator<Line> {
  let place = { line: 1, start: 0, length: 0 };
  let parts: Buffer[] = [];
  for await (const chunk of stream) {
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
