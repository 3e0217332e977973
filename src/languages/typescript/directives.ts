// A comment such as `@ts-expect-error` covers the next line of code, wherever on its own line it stands.
import { countWhile } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import type { Span } from '../../core/span.js';
import type { FunctionAnalysis } from '../analysis.js';
import { startsLine } from '../lines.js';
import type { Node, NodeSource } from '../node.js';
import type { ParsedFile } from '../parse.js';
import { refuse, type Objection } from '../rewrite.js';

const DIRECTIVE = /\/(\/\/?|\*+)[ \t]*@ts-(ignore|expect-error).*(\s*\/\/.*)*\s*/g;

const directiveMarks = memo(({ text }: ParsedFile) =>
  Array.from(text.matchAll(/@ts-/g), ({ index }) => index),
);

/** From each directive that follows code on its line, to the code that it covers. */
const trailingDirectives = memo(({ text }: NodeSource): Span[] =>
  Array.from(text.matchAll(DIRECTIVE), ({ 0: found, index }) => ({
    start: index,
    end: index + found.length,
  })).filter(({ start }) => !startsLine(text, start)),
);

/** Whether a directive at the end of the line above covers the statement. Such a one cannot move along with it. */
export function isCoveredFromAbove({ source, start }: Node): boolean {
  const directives = trailingDirectives(source);
  return directives[countWhile(directives, ({ end }) => end < start)]?.end === start;
}

export function endsInDirective({ source, codeEnd }: Node, { lines }: FunctionAnalysis): boolean {
  const directives = trailingDirectives(source);
  const next = directives[countWhile(directives, ({ start }) => start < codeEnd)];
  return next !== undefined && lines.endOfLine(codeEnd - 1) > next.start;
}

/** Rewriting a loop or a branch moves code from line to line, so any directive on or about its lines is at risk. */
export function directiveObjection(
  statement: Node,
  { file, lines }: FunctionAnalysis,
): Objection | undefined {
  const marks = directiveMarks(file);
  const next = marks[countWhile(marks, (at) => at < statement.lead)] ?? Infinity;
  return next < lines.endOfLine(statement.end - 1) || isCoveredFromAbove(statement)
    ? refuse('a comment directs the compiler about one of its lines')
    : undefined;
}
