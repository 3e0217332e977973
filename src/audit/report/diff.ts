import { diffWordsWithSpace, structuredPatch } from 'diff';
import { h, type Children } from './preact.js';
import type { AuditResult } from '../result.js';

/** Of unchanged text in one line, so that minified code does not swell the report. */
const MOST_UNCHANGED = 240;
const MOST_WORDS_CHANGED = 40;

/** The changed lines in their context, numbered as in the original. */
export function diffOf({ original, edited, indent, firstLine }: AuditResult) {
  const whole = (text: string) => `${indent}${text.replace(/\r\n?/g, '\n')}\n`;
  const { hunks } = structuredPatch('', '', whole(original), whole(edited), '', '', { context: 2 });
  return h(
    'div',
    { class: 'diff' },
    hunks.map(({ oldStart, lines }) => {
      let number = firstLine + oldStart - 1;
      const rows = lines.map((line, i) =>
        h(
          line.startsWith('+') ? 'ins' : line.startsWith('-') ? 'del' : 'span',
          { 'data-line': line.startsWith('+') ? '' : number++ },
          marked(line, counterpart(lines, i)),
        ),
      );
      return h('pre', null, rows);
    }),
  );
}

/** The line that replaces this one, or that it replaces, where as many were added as removed. */
function counterpart(lines: readonly string[], index: number): string | undefined {
  const isChange = (i: number) => /^[+-]/.test(lines[i] ?? '');
  if (!isChange(index)) return undefined;
  let [start, end] = [index, index];
  while (isChange(start - 1)) start--;
  while (isChange(end)) end++;
  const half = (end - start) / 2;
  if (!lines[start + half - 1]?.startsWith('-') || !lines[start + half]?.startsWith('+')) return undefined;
  return lines[index < start + half ? index + half : index - half];
}

function marked(line: string, other: string | undefined): Children {
  const text = line.slice(1);
  const parts = other && diffWordsWithSpace(other.slice(1), text, { maxEditLength: MOST_WORDS_CHANGED });
  if (!parts) return line.startsWith(' ') ? clipped(text) : text;
  return parts
    .filter(({ removed }) => !removed)
    .map(({ added, value }) => (added ? h('mark', null, value) : clipped(value)));
}

function clipped(text: string): string {
  const half = MOST_UNCHANGED / 2;
  return text.length > MOST_UNCHANGED ? `${text.slice(0, half)} … ${text.slice(-half)}` : text;
}
