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
  return `${percent(hits / trials, 1)}% (${percent(centre - half)}–${percent(centre + half)})`;
}

export async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function printRow(cells: readonly (string | number)[]): void {
  console.log(`| ${cells.map((cell) => cell.toLocaleString('en').replaceAll('|', '\\|')).join(' | ')} |`);
}

/** Starts a Markdown table. Rows are printed as they are measured. */
export function printHeading(title: string, columns: readonly string[]): void {
  console.log(title && `\n${title}\n`);
  printRow(columns);
  printRow(columns.map(() => '---'));
}

/** Prints rows that have the same keys. */
export function printTable(rows: readonly Readonly<Record<string, string | number>>[]): void {
  if (rows[0]) printHeading('', Object.keys(rows[0]));
  for (const row of rows) printRow(Object.values(row));
}

export const MACHINE = `${cpus()[0]!.model}, ${availableParallelism()} cores, Node.js ${process.version}`;
