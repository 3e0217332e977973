import type { Parser } from 'web-tree-sitter';
import { InputError } from '../core/errors.js';
import { MAX_CHARACTERS, tooLarge } from '../core/limits.js';
import type { SourceFile } from '../core/source.js';
import type { Span } from '../core/span.js';
import { containErrors } from './contain-errors.js';
import type { Language } from './language.js';
import { withoutLoneReturns } from './lines.js';
import { firstError, listFunctions, relistFunctions } from './list-functions.js';
import { parserFor } from './parsers.js';
import { mayHaveSpread } from './recovery.js';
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
  if (text.includes('\0'))
    throw new InputError(`${path}: a binary file or UTF-16 text, not UTF-8 source code`);
  if (text.length > MAX_CHARACTERS) throw tooLarge(path);
  const lines = withoutLoneReturns(text);
  const readable = language.mask?.(lines) ?? lines;
  // How the parser recovers from an error depends on what it reuses.
  const sound = similar?.errorLine === undefined && similar?.syntax.parser === parser ? similar : undefined;
  const read = (code: string, like?: ParsedFile) =>
    describe(new SyntaxTree(file, language, parser, code, like?.syntax), like);
  const whole = read(readable, sound);
  const retry = whole.errorLine === undefined ? undefined : language.remask?.(readable);
  if (retry !== undefined && retry !== readable) {
    const remasked = read(retry, sound);
    if (remasked.errorLine === undefined) return remasked;
  }
  if (!mayHaveSpread(whole.syntax.parserTree().rootNode)) return whole;

  return containErrors(whole, readable, (code) => read(code, sound));
}

function describe(syntax: SyntaxTree, similar?: ParsedFile): ParsedFile {
  const { file, language, changed } = syntax;
  const root = syntax.parserTree().rootNode;
  const functions =
    similar && changed && !root.hasError ? relistFunctions(syntax, changed, similar) : listFunctions(syntax);
  return { path: file.path, text: file.text, language, syntax, functions, ...firstError(syntax, root) };
}
