import { appendFileSync, existsSync } from 'node:fs';
import { truncate } from 'node:fs/promises';
import type { ZodType } from 'zod';
import { parseJson } from '../../core/read-json.js';
import { fileError } from '../../core/read-source.js';
import { linesOf, readLine, type LinePlace } from './lines.js';

/** A file of JSON lines that only grows. A line counts once its line feed is there, so a kill damages nothing. */
export class Journal<Entry> {
  private failure?: Error;

  constructor(
    readonly path: string,
    private readonly schema: ZodType<Entry>,
  ) {}

  /** Only the writer may `mend`: to a reader, a torn line may be one that is being written. */
  async *entries({ mend = false } = {}): AsyncGenerator<{ entry: Entry; place: LinePlace }> {
    if (!existsSync(this.path)) return;
    for await (const { place, bytes, isEnded } of linesOf(this.path)) {
      if (isEnded) yield { entry: this.parse(place, bytes), place };
      else if (mend) await truncate(this.path, place.start);
    }
  }

  async entryAt(place: LinePlace): Promise<Entry> {
    return this.parse(place, await readLine(this.path, place));
  }

  /** Synchronous, so that lines never interleave. */
  add(entry: Entry): void {
    // A line after a torn one would be joined to it, and neither could be read.
    if (this.failure) throw this.failure;
    try {
      appendFileSync(this.path, `${JSON.stringify(entry)}\n`);
    } catch (error) {
      throw (this.failure = fileError(this.path, error));
    }
  }

  private parse({ line }: LinePlace, bytes: Buffer): Entry {
    return parseJson(`${this.path}:${line}`, bytes.toString(), this.schema);
  }
}
