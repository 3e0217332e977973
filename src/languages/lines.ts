/** Finds lines in a text. They count from 1. */
export class Lines {
  private readonly starts = [0];

  constructor(private readonly text: string) {
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.starts.push(at + 1);
  }

  lineAt(offset: number): number {
    let low = 0;
    let high = this.starts.length;
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if (this.starts[middle]! <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  /** The blanks before `offset` on its line, or undefined when something else stands there. */
  indentBefore(offset: number): string | undefined {
    let start = offset;
    while (this.text[start - 1] === ' ' || this.text[start - 1] === '\t') start--;
    return this.text[start - 1] === '\n' ? this.text.slice(start, offset) : undefined;
  }

  /** How the line before the one at `offset` ends. */
  lineEndNear(offset: number): string {
    const start = this.starts[Math.max(1, this.lineAt(offset) - 1)] ?? 0;
    return this.text[start - 2] === '\r' ? '\r\n' : '\n';
  }
}
