import { colors } from './colors.js';

/** What a terminal would obey: control characters but for tabs and line ends, and marks that reorder text. */
// eslint-disable-next-line no-control-regex
const COMMANDS = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

const hex = (mark: string, digits: number) => mark.charCodeAt(0).toString(16).padStart(digits, '0');
const unicodeEscape = (mark: string) => `\\u${hex(mark, 4)}`;

/** Source code and file names may hold escape sequences, which must not reach the terminal as commands. */
export function plain(text: string): string {
  return text.replace(COMMANDS, (mark) => (mark > '\xff' ? unicodeEscape(mark) : `\\x${hex(mark, 2)}`));
}

/** Prints a command's result: as JSON, or as the lines that `describe` writes for a person. */
export function print<Result>(
  result: Result,
  { json }: { json?: true },
  describe: (result: Result) => string[],
): void {
  process.stdout.write(
    json ? JSON.stringify(result, null, 2).replace(COMMANDS, unicodeEscape) : describe(result).join('\n'),
  );
  // Node.js says nothing of a write that a full disk cuts short. It is the next one that fails.
  process.stdout.write('\n');
}

/** One line on stderr. */
export function note(message: string): void {
  // A progress bar may have the line.
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  console.error(`misnomer: ${plain(message.trim().replace(/\s*\n\s*/g, ' '))}`);
}

/** Aligns cells in columns. The first row is the heading, if `headed`. */
export function table(rows: readonly (readonly (string | number)[])[], headed = true): string[] {
  const cells = rows.map((row) => row.map((cell) => plain(String(cell)).replaceAll('\n', '\\n')));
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
