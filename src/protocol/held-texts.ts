// A job names a whole file, but only what differs from the last text sent under that path crosses the channel.
import { sharedEnds } from '../core/shared-ends.js';
import type { SourceFile } from '../core/source.js';

/** Enough for the editors in view. */
const SLOTS = 4;

/** With `kept`, the text is only what lies between the `head` and the `tail` of the one that a slot holds. */
export interface SentFile extends SourceFile {
  readonly kept?: { slot: number; head: number; tail: number };
}

/** The extension's end. Every file that it packs must reach one receiver, in order. */
export class TextSender {
  private readonly held: SourceFile[] = [];
  private filesSeen = 0;

  pack(file: SourceFile): SentFile {
    const known = this.held.findIndex(({ path }) => path === file.path);
    const slot = known < 0 ? this.filesSeen++ % SLOTS : known;
    const [{ text }, last] = [file, this.held[slot]?.text ?? ''];
    const [head, tail] = text === last ? [text.length, 0] : sharedEnds(last, text);
    this.held[slot] = file;
    return { ...file, text: text.slice(head, text.length - tail), kept: { slot, head, tail } };
  }
}

export class TextReceiver {
  private readonly held: string[] = [];

  unpack({ kept, ...file }: SentFile): SourceFile {
    if (!kept) return file;
    const last = this.held[kept.slot] ?? '';
    const text = last.slice(0, kept.head) + file.text + last.slice(last.length - kept.tail);
    return { ...file, text: (this.held[kept.slot] = text) };
  }
}
