import type { Node as ParserNode } from 'web-tree-sitter';
import { InputError } from '../core/errors.js';
import type { SourceFile } from '../core/source.js';
import type { Span } from '../core/span.js';
import type { Language } from './language.js';
import { MAX_CHARACTERS, MAX_FUNCTION_NESTING } from './limits.js';
import { trimEnd } from './lines.js';
import { parserFor } from './parsers.js';
import { dialectOf } from './registry.js';
import { SyntaxTree } from './syntax-tree.js';

/** A file and its functions. It needs no disposal. */
export interface ParsedFile {
  readonly path: string;
  readonly text: string;
  readonly language: Language;
  /** In source order, nested ones included. */
  readonly functions: readonly FunctionInfo[];
  /** The line of the file's first syntax error, inside a function or not. */
  readonly errorLine?: number;
  readonly syntax: SyntaxTree;
}

export interface FunctionInfo {
  readonly name: string;
  /** The line of the name. */
  readonly line: number;
  readonly span: Span;
  readonly isConstructor: boolean;
  /** The line of the function's first syntax error. Such a function cannot be edited. */
  readonly errorLine?: number;
}

export async function parse(file: SourceFile): Promise<ParsedFile> {
  const { path, text } = file;
  const { language, dialect } = dialectOf(file);
  if (text.includes('\0')) throw new InputError(`${path}: a binary file, not source code`);
  if (text.length > MAX_CHARACTERS) {
    throw new InputError(
      `${path}: larger than the limit of ${MAX_CHARACTERS.toLocaleString('en')} characters`,
    );
  }
  const syntax = new SyntaxTree(file, language, await parserFor(dialect.grammar));
  const root = syntax.parserTree().rootNode;
  return {
    path,
    text,
    language,
    syntax,
    functions: listFunctions(syntax, language, root),
    ...firstError(syntax, root),
  };
}

function listFunctions(syntax: SyntaxTree, language: Language, root: ParserNode): FunctionInfo[] {
  const { path, text } = syntax.file;
  const functions: FunctionInfo[] = [];
  const openEnds: number[] = [];
  for (const node of root.descendantsOfType([...language.functionTypes])) {
    while (openEnds.length > 0 && openEnds.at(-1)! <= node.startIndex) openEnds.pop();
    const end = trimEnd(text, node.endIndex);
    if (openEnds.push(end) > MAX_FUNCTION_NESTING) {
      throw new InputError(`${path}: functions nest deeper than the limit of ${MAX_FUNCTION_NESTING}`);
    }
    const heading = language.heading(node);
    if (!heading) continue;
    const { name, start, isConstructor, lacksBody } = heading;
    const line = syntax.lines.lineAt(name.startIndex);
    const error = lacksBody ? { errorLine: line } : firstError(syntax, node);
    functions.push({ name: name.text, line, span: { start, end }, isConstructor, ...error });
  }
  return functions;
}

function firstError(syntax: SyntaxTree, node: ParserNode): { errorLine?: number } {
  if (!node.hasError) return {};
  for (
    let inner: ParserNode | undefined = node;
    inner;
    inner = node.children.find((child) => child.hasError)
  ) {
    node = inner;
    if (node.isError) break;
  }
  return { errorLine: syntax.lines.lineAt(node.startIndex) };
}
