import { structuredPatch } from 'diff';
import type { Edit, Variant } from '../core/results.js';
import type { SourceFile } from '../core/source.js';
import { describeChange } from '../core/wording.js';
import { colors } from './colors.js';
import { plain } from './output.js';

/** A diff's cost grows with the square of this. */
const MOST_CHANGED_LINES = 3000;
const LONGEST_LINE = 400;
const LEAD_IN = 80;

/** A variant's edits, one to a line, and then its diff. */
export function describeVariant(file: SourceFile, { source, edits }: Variant): string[] {
  return [...edits.map(describeEdit), '', ...describeDiff(file, source)];
}

function describeEdit(edit: Edit): string {
  return `  line ${edit.line}: ${plain(describeChange(edit))}${edit.proven ? '' : colors.yellow(' (unproven)')}`;
}

function describeDiff({ path, text }: SourceFile, source: string): string[] {
  const patch = structuredPatch(path, path, withLineFeeds(text), withLineFeeds(source), '', '', {
    context: 3,
    maxEditLength: MOST_CHANGED_LINES,
  });
  if (!patch) return ['The diff is too long to show. --json gives the edited file.'];
  return [
    colors.bold(plain(`--- ${path}`)),
    colors.bold(plain(`+++ ${path}`)),
    ...patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      colors.cyan(`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`),
      ...clipped(lines).map(paint),
    ]),
  ];
}

const withLineFeeds = (text: string) => text.replace(/\r\n?/g, '\n');

const paint = (line: string) =>
  (line.startsWith('+') ? colors.green : line.startsWith('-') ? colors.red : String)(plain(line));

/** Of a minified line, only the part around the hunk's first change is shown. */
function clipped(lines: readonly string[]): string[] {
  const [removed = '', added = ''] = ['-', '+'].map((sign) => lines.find((line) => line.startsWith(sign)));
  let change = 1;
  while (change < removed.length && removed[change] === added[change]) change++;
  return lines.map((line) => {
    if (line.length <= LONGEST_LINE) return line;
    const start = line === removed || line === added ? Math.max(1, change - LEAD_IN) : 1;
    const end = start + LONGEST_LINE;
    return `${line[0]!}${start > 1 ? '…' : ''}${line.slice(start, end)}${end < line.length ? '…' : ''}`;
  });
}
