import type { TextDocument } from 'vscode';

const LEAST_MS = 400;
const MOST_MS = 2000;
/** A long file rests this many times as long as its last parse took. */
const TIMES_THE_PARSE = 2;

/** The pause that each document takes after a keystroke, before it is looked at again. */
export class Rests {
  private readonly timers = new Map<TextDocument, NodeJS.Timeout>();
  private readonly lengths = new WeakMap<TextDocument, number>();

  constructor(private readonly onEnd: (document: TextDocument) => void) {}

  has(document: TextDocument): boolean {
    return this.timers.has(document);
  }

  /** Starts one, or starts it again. */
  begin(document: TextDocument): void {
    clearTimeout(this.timers.get(document));
    const end = () => {
      this.timers.delete(document);
      this.onEnd(document);
    };
    this.timers.set(document, setTimeout(end, this.lengths.get(document) ?? LEAST_MS));
  }

  noteParse(document: TextDocument, ms: number): void {
    this.lengths.set(document, Math.min(Math.max(LEAST_MS, TIMES_THE_PARSE * ms), MOST_MS));
  }

  dispose(): void {
    for (const timer of this.timers.values()) clearTimeout(timer);
  }
}
