import { countWhile } from '../core/collections.js';

/** Finds lines in a text. They count from 1. */
export class Lines {
  private readonly starts = [0];

  constructor(private readonly text: string) {
    const lines = withoutLoneReturns(text);
    for (let start = 0; (start = lines.indexOf('\n', start) + 1);) this.starts.push(start);
  }

  lineAt(offset: number): number {
    return countWhile(this.starts, (start) => start <= offset);
  }

  startOfLine(offset: number): number {
    return this.starts[this.lineAt(offset) - 1]!;
  }

  /** Where the line that holds `offset` ends, less its trailing blanks. */
  endOfLine(offset: number): number {
    return trimEnd(this.text, this.starts[this.lineAt(offset)] ?? this.text.length);
  }

  /** The indentation of the line that holds `offset`. */
  indentAt(offset: number): string {
    const start = this.startOfLine(offset);
    let end = start;
    while (isBlank(this.text[end])) end++;
    return this.text.slice(start, end);
  }

  /** The line end in use around `offset`. */
  lineEndAt(offset: number): string {
    const next = this.starts[this.lineAt(offset)] ?? this.starts.at(-1)!;
    return /\r\n?$/.exec(this.text.slice(Math.max(0, next - 2), next))?.[0] ?? '\n';
  }
}

/** A carriage return alone ends a line too. The text keeps its length. */
export function withoutLoneReturns(text: string): string {
  return text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text;
}

/** Whether only blanks come before `offset` on its line, and no backslash joins that line to the one above. */
export function startsLine(text: string, offset: number): boolean {
  while (isBlank(text[offset - 1])) offset--;
  return isLineEnd(text[offset - 1]) && text[offset - (text.startsWith('\r\n', offset - 2) ? 3 : 2)] !== '\\';
}

/** Moves `end` back over blanks and line ends. */
export function trimEnd(text: string, end: number): number {
  while (isBlank(text[end - 1]) || isLineEnd(text[end - 1])) end--;
  return end;
}

export function isLineEnd(character: string | undefined): boolean {
  return character === '\n' || character === '\r';
}

function isBlank(character: string | undefined): boolean {
  return character === ' ' || character === '\t';
}
