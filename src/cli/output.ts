import { colors } from './colors.js';

/** Source code and file names may hold escape sequences, which must not reach the terminal as commands. */
export function plain(text: string): string {
  return text.replace(
    /(?![\t\n])\p{Cc}/gu,
    (mark) => `\\x${mark.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
}

/** Prints a command's result: as JSON, or as the lines that `describe` writes for a person. */
export function print<Result>(
  result: Result,
  { json }: { json?: true },
  describe: (result: Result) => string[],
): void {
  console.log(json ? JSON.stringify(result, null, 2) : describe(result).join('\n'));
}

/** One line on stderr. */
export function note(message: string): void {
  console.error(`misnomer: ${plain(message.trim().replace(/\s*\n\s*/g, ' '))}`);
}

/** Aligns cells in columns. The first row is the heading, if `headed`. */
export function table(rows: readonly (readonly (string | number)[])[], headed = true): string[] {
  const cells = rows.map((row) => row.map((cell) => plain(String(cell))));
  const widths = cells.reduce<number[]>(
    (most, row) => row.map((cell, i) => Math.max(cell.length, most[i] ?? 0)),
    [],
  );
  const lines = cells.map((row) =>
    row
      .map((cell, i) => cell.padEnd(widths[i]!))
      .join('  ')
      .trimEnd(),
  );
  return lines.map((line, i) => (headed && i === 0 ? colors.dim(line) : line));
}

export const percent = (share: number, digits = 0) => `${(100 * share).toFixed(digits)}%`;
