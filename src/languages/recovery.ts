// An unclosed bracket can make the parser misread the rest of a file. Indentation still shows where each
// function's body ends, so the bodies that do not parse alone are blanked, and the rest is read as it should be.
import type { Node as ParserNode, Parser } from 'web-tree-sitter';
import { countWhile } from '../core/collections.js';
import type { Span } from '../core/span.js';
import type { BodyLayout } from './language.js';

/** Bodies inside this many others are parsed only as part of those, which bounds the work. */
const MAX_DEPTH = 6;
const LINE_OF_CODE = /^([ \t]*)(?!#\s|#$|\/\/)\S.*/gm;

/** An error within one line that involves no bracket or quote has misled the parser nowhere else. */
export function mayHaveSpread(root: ParserNode): boolean {
  const suspects = root.hasError ? [root] : [];
  for (const node of suspects) {
    if (node.isError || node.isMissing) {
      if (/[()[\]{}"'`\n]/.test(node.isMissing ? node.type : node.text)) return true;
    } else for (const child of node.children) if (child.hasError) suspects.push(child);
  }
  return false;
}

/**
 * The text, at its length, without the bodies that have errors, and the sorted offsets of those errors.
 * `sound` are sorted spans that are known to parse.
 */
export function blankBrokenBodies(
  text: string,
  sound: readonly Span[],
  layout: BodyLayout,
  parser: Parser,
): { repaired: string; errors: number[] } {
  const errors: number[] = [];
  const characters = Buffer.from(text, 'utf16le');
  const fill = (mark: string, start: number, end: number) =>
    characters.fill(mark, 2 * start, 2 * end, 'utf16le');
  for (const { start, end } of bodiesIn(text, layout)) {
    if (end <= (sound[countWhile(sound, (span) => span.start <= start) - 1]?.end ?? 0)) continue;
    const error = errorIn(characters.toString('utf16le', 2 * start, 2 * end), layout, parser);
    if (error === undefined) continue;
    const first = start + text.slice(start, end).search(/\S/);
    errors.push(Math.min(Math.max(first, start + error), end - 1));
    fill(' ', first, end);
    fill(layout.blank[0], first, first + 1);
    fill(layout.blank[1], end - 1, end);
  }
  return { repaired: characters.toString('utf16le'), errors: errors.sort((a, b) => a - b) };
}

/** The runs of lines that are indented under an opener, inner ones first. */
function* bodiesIn(text: string, { opener, closer }: BodyLayout): Generator<Span> {
  const open: { indent: number; start?: number }[] = [];
  let end = 0;
  for (const { 0: line, 1: indent, index } of `${text}\n.`.matchAll(LINE_OF_CODE)) {
    while (indent!.length <= (open.at(-1)?.indent ?? -1)) {
      const { start } = open.pop()!;
      if (start !== undefined && open.length < MAX_DEPTH && closer.test(line)) yield { start, end };
    }
    if (open.length > 0) open.at(-1)!.start ??= index;
    const code = line.trimEnd();
    if (code.length < 1000 && opener.test(code)) open.push({ indent: indent!.length });
    end = index + code.length;
  }
}

/** Where a body goes wrong in its likeliest context, unless it parses in one of them. */
function errorIn(body: string, { contexts }: BodyLayout, parser: Parser): number | undefined {
  let error: number | undefined;
  for (const [before, after] of contexts) {
    const tree = parser.parse(before + body + after)!;
    const offset = tree.rootNode.hasError ? firstErrorOffset(tree.rootNode) : undefined;
    tree.delete();
    if (offset === undefined) return undefined;
    error ??= offset - before.length;
  }
  return error;
}

/** The lines that leave a bracket open, though the next is neither indented further nor closes one. */
export function unfinishedLines(code: string): Span[] {
  const spans: Span[] = [];
  let above = { line: '', indent: 0, index: 0 };
  for (const { 0: line, 1: blanks, index } of `${code}\n.`.matchAll(LINE_OF_CODE)) {
    if (blanks!.length <= above.indent && !/^\s*[)\]}]/.test(line) && leavesOpen(above.line))
      spans.push({ start: above.index + above.indent, end: above.index + above.line.length });
    above = { line, indent: blanks!.length, index };
  }
  return spans;
}

function leavesOpen(line: string): boolean {
  const marks = line.replace(/"[^"]*"|'[^']*'/g, '');
  return marks.split(/[([{]/).length > marks.split(/[)\]}]/).length;
}

export function firstErrorOffset(root: ParserNode): number {
  let node = root;
  for (let inner; !node.isError && (inner = node.children.find((child) => child.hasError));) node = inner;
  // An error at the top takes in all the sound code before it.
  const culprit =
    node.startIndex === 0 || node.id === root.id ? node.children.find((child) => !isWhole(child)) : node;
  return (culprit ?? node).startIndex;
}

function isWhole({ type, hasError }: ParserNode): boolean {
  return !hasError && /(declaration|definition|statement|comment)$/.test(type);
}
