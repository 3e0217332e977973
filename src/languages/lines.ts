import { countWhile } from './collections.js';

/** Finds lines in a text. They count from 1. */
export class Lines {
  private readonly starts = [0];

  constructor(private readonly text: string) {
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.starts.push(at + 1);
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
    return this.text[next - 2] === '\r' ? '\r\n' : '\n';
  }
}

/** Whether only blanks come before `offset` on its line, and no backslash joins that line to the one above. */
export function startsLine(text: string, offset: number): boolean {
  while (isBlank(text[offset - 1])) offset--;
  return text[offset - 1] === '\n' && text[offset - (text[offset - 2] === '\r' ? 3 : 2)] !== '\\';
}

/** Moves `end` back over blanks and line ends. */
export function trimEnd(text: string, end: number): number {
  while (isBlank(text[end - 1]) || text[end - 1] === '\n' || text[end - 1] === '\r') end--;
  return end;
}

function isBlank(character: string | undefined): boolean {
  return character === ' ' || character === '\t';
}
