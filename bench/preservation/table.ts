type Row = Readonly<Record<string, string | number>>;

/** Prints rows that have the same keys as a Markdown table. */
export function printTable(rows: readonly Row[]): void {
  const [first] = rows;
  if (!first) return;
  const rule = Object.values(first).map((cell) => (typeof cell === 'number' ? '--:' : '---'));
  for (const cells of [Object.keys(first), rule, ...rows.map((row) => Object.values(row))]) {
    console.log(`| ${cells.map((cell) => cell.toLocaleString('en').replaceAll('|', '\\|')).join(' | ')} |`);
  }
  console.log();
}
