import type { Node as ParserNode, Parser } from 'web-tree-sitter';
import { InputError } from '../core/errors.js';
import type { SourceFile } from '../core/source.js';
import type { Span } from '../core/span.js';
import { countWhile } from '../core/collections.js';
import type { Language } from './language.js';
import { MAX_CHARACTERS, MAX_FUNCTION_NESTING } from './limits.js';
import { trimEnd } from './lines.js';
import { parserFor } from './parsers.js';
import { blankBrokenBodies, firstErrorOffset, mayHaveSpread } from './recovery.js';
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

/** `similar` is the same file before an edit, which makes parsing quicker. */
export async function parse(file: SourceFile, similar?: ParsedFile): Promise<ParsedFile> {
  const { language, dialect } = dialectOf(file);
  return parseWith(await parserFor(dialect.grammar), language, file, similar);
}

export function parseWith(
  parser: Parser,
  language: Language,
  file: SourceFile,
  similar?: ParsedFile,
): ParsedFile {
  const { path, text } = file;
  if (text.includes('\0')) throw new InputError(`${path}: a binary file, not source code`);
  if (text.length > MAX_CHARACTERS) {
    throw new InputError(
      `${path}: larger than the limit of ${MAX_CHARACTERS.toLocaleString('en')} characters`,
    );
  }
  // A carriage return alone ends a line in every language, but not in the grammars.
  const lines = text.replace(/\r(?!\n)/g, '\n');
  const readable = language.mask?.(lines) ?? lines;
  // How the parser recovers from an error depends on what it reuses.
  const reusable = similar?.errorLine === undefined ? similar?.syntax : undefined;
  const whole = read(new SyntaxTree(file, language, parser, readable, reusable), language);
  const retry = whole.errorLine === undefined ? undefined : language.remask?.(readable);
  if (retry !== undefined && retry !== readable) {
    const remasked = read(new SyntaxTree(file, language, parser, retry), language);
    if (remasked.errorLine === undefined) return remasked;
  }
  if (!mayHaveSpread(whole.syntax.parserTree().rootNode)) return whole;

  const { repaired, errors } = blankBrokenBodies(readable, language.bodies, parser);
  if (errors.length === 0) return whole;
  const contained = withErrors(read(new SyntaxTree(file, language, parser, repaired), language), errors);
  return soundFunctions(contained) >= soundFunctions(whole) ? contained : whole;
}

function read(syntax: SyntaxTree, language: Language): ParsedFile {
  const { path, text } = syntax.file;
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

/** Puts back the errors, at sorted offsets, that were hidden from the parser. */
function withErrors(parsed: ParsedFile, errors: readonly number[]): ParsedFile {
  const { lines } = parsed.syntax;
  const functions = parsed.functions.map((fn) => {
    const error = errors[countWhile(errors, (at) => at < fn.span.start)] ?? Infinity;
    return error <= fn.span.end ? { ...fn, errorLine: lines.lineAt(error) } : fn;
  });
  return { ...parsed, functions, errorLine: lines.lineAt(errors[0]!) };
}

function soundFunctions({ functions }: ParsedFile): number {
  return functions.filter(({ errorLine }) => errorLine === undefined).length;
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
    const heading = language.heading(node, text);
    if (!heading) continue;
    const { name, start, isConstructor, isBroken } = heading;
    const line = syntax.lines.lineAt(name.startIndex);
    const error = isBroken && !node.hasError ? { errorLine: line } : firstError(syntax, node);
    functions.push({ name: name.text, line, span: { start, end }, isConstructor, ...error });
  }
  return functions;
}

function firstError(syntax: SyntaxTree, node: ParserNode): { errorLine?: number } {
  return node.hasError ? { errorLine: syntax.lines.lineAt(firstErrorOffset(node)) } : {};
}
