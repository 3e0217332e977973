// The arithmetic and the tables that the benchmarks share.
import { availableParallelism, cpus } from 'node:os';

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))]!;
}

export const median = (values: readonly number[]) => quantile(values, 0.5);

/** A rate with its 95% Wilson interval, in per cent. */
export function rate(hits: number, trials: number): string {
  const z = 1.96;
  const centre = (hits + z ** 2 / 2) / (trials + z ** 2);
  const half = (z / (trials + z ** 2)) * Math.sqrt((hits * (trials - hits)) / trials + z ** 2 / 4);
  const percent = (share: number, digits = 0) => (100 * share).toFixed(digits);
  return `${percent(hits / trials, 1)}% (${percent(Math.max(0, centre - half))}–${percent(centre + half)})`;
}

export async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

type Cells = readonly (string | number)[];

const markdownRow = (cells: Cells) =>
  `| ${cells.map((cell) => cell.toLocaleString('en').replaceAll('|', '\\|')).join(' | ')} |`;
const markdownHeading = (columns: Cells) => [columns, columns.map(() => '---')].map(markdownRow).join('\n');

/** Of rows that have the same keys. */
export function markdownTable(rows: readonly Readonly<Record<string, string | number>>[]): string {
  if (!rows[0]) return '';
  return [markdownHeading(Object.keys(rows[0])), ...rows.map((row) => markdownRow(Object.values(row)))].join(
    '\n',
  );
}

export function printRow(cells: Cells): void {
  console.log(markdownRow(cells));
}

/** Starts a Markdown table. Rows are printed as they are measured. */
export function printHeading(title: string, columns: readonly string[]): void {
  console.log(`\n${title}\n\n${markdownHeading(columns)}`);
}

export function printTable(rows: Parameters<typeof markdownTable>[0]): void {
  console.log(`\n${markdownTable(rows)}`);
}

export const MACHINE = `${cpus()[0]!.model}, ${availableParallelism()} cores, Node.js ${process.version}`;

/** The largest difference, as a share of the largest expected value. */
export function relativeError(actual: readonly number[], expected: readonly number[]): number {
  const largest = (values: readonly number[]) =>
    values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return largest(expected.map((value, i) => value - actual[i]!)) / largest(expected);
}
