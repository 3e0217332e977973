import type { Node as ParserNode } from 'web-tree-sitter';
import { InputError } from '../core/errors.js';
import { MAX_FUNCTION_NESTING } from '../core/limits.js';
import { overlaps, type Span } from '../core/span.js';
import { trimEnd } from './lines.js';
import type { FunctionInfo, ParsedFile } from './parse.js';
import { firstErrorOffset } from './recovery.js';
import { between } from './rewrite.js';
import type { SyntaxTree } from './syntax-tree.js';

/** The named functions of a file, or those whose nodes overlap a span, in source order. */
export function listFunctions(syntax: SyntaxTree, within?: Span): FunctionInfo[] {
  const { path, text } = syntax.file;
  const functions: FunctionInfo[] = [];
  const openEnds: number[] = [];
  for (const node of syntax.functionNodes(within)) {
    while (openEnds.length > 0 && openEnds.at(-1)! <= node.startIndex) openEnds.pop();
    const end = trimEnd(text, node.endIndex);
    if (openEnds.push(end) > MAX_FUNCTION_NESTING) {
      throw new InputError(`${path}: functions nest deeper than the limit of ${MAX_FUNCTION_NESTING}`);
    }
    const heading = syntax.language.heading(node, text);
    if (!heading) continue;
    const { name, start, isConstructor, isBroken } = heading;
    const line = syntax.lines.lineAt(name.startIndex);
    const error = isBroken && !node.hasError ? { errorLine: line } : firstError(syntax, node);
    functions.push({ name: name.text, line, span: { start, end }, isConstructor, ...error });
  }
  return functions;
}

/** The same list for a sound tree, with the functions far from its change taken from the similar file. */
export function relistFunctions(syntax: SyntaxTree, changed: Span, similar: ParsedFile): FunctionInfo[] {
  const growth = syntax.text.length - similar.text.length;
  // The text beside a function may name it or end it, so the neighbours of the change are read again too.
  const previousEnd = similar.functions.reduce(
    (most, { span }) => (span.end < changed.start ? Math.max(most, span.end) : most),
    1,
  );
  const next = similar.functions.find(({ span }) => span.start + growth > changed.end);
  const stale = { start: previousEnd - 1, end: next?.span.end ?? similar.text.length };
  const fresh = { start: stale.start, end: stale.end + growth };

  const moved = ({ name, line, span, isConstructor, errorLine }: FunctionInfo): FunctionInfo => {
    const shift = span.start < stale.start ? 0 : growth;
    const lines = syntax.lines.lineAt(span.start + shift) - similar.syntax.lines.lineAt(span.start);
    const fn = {
      name,
      line: line + lines,
      span: between(span.start + shift, span.end + shift),
      isConstructor,
    };
    return errorLine === undefined ? fn : { ...fn, errorLine: errorLine + lines };
  };
  return [
    ...listFunctions(syntax, fresh).filter(({ span }) => overlaps(span, fresh)),
    ...similar.functions.filter(({ span }) => !overlaps(span, stale)).map(moved),
  ].sort((a, b) => a.span.start - b.span.start);
}

export function firstError(syntax: SyntaxTree, node: ParserNode): { errorLine?: number } {
  return node.hasError ? { errorLine: syntax.lines.lineAt(firstErrorOffset(node)) } : {};
}
