import { structuredPatch } from 'diff';
import { colors } from './colors.js';
import type { Edit, Variant } from '../core/results.js';
import type { SourceFile } from '../core/source.js';
import { plain } from './output.js';

/** A variant's edits, one to a line, and then its diff. */
export function describeVariant(file: SourceFile, { source, edits }: Variant): string[] {
  const { hunks } = structuredPatch(file.path, file.path, file.text, source, '', '', { context: 3 });
  const paint = (line: string) =>
    (line.startsWith('+') ? colors.green : line.startsWith('-') ? colors.red : String)(
      plain(line.replace(/\r$/, '')),
    );
  return [
    ...edits.map(describeEdit),
    '',
    colors.bold(plain(`--- ${file.path}`)),
    colors.bold(plain(`+++ ${file.path}`)),
    ...hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      colors.cyan(`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`),
      ...lines.map(paint),
    ]),
  ];
}

function describeEdit({ kind, line, from, to, proven }: Edit): string {
  const change = [from, to].filter((part) => part !== undefined).join(' → ');
  return `  line ${line}: ${kind}${change && ` ${plain(change)}`}${proven ? '' : colors.yellow(' (unproven)')}`;
}
