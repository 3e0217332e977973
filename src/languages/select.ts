import { InputError } from '../core/errors.js';
import type { FunctionSelector, Program } from '../core/source.js';
import { contains } from '../core/span.js';
import type { FunctionInfo, ParsedFile } from './parse.js';

/** Every function for an empty selector, and otherwise the one function that it picks. */
export function selectFunctions(parsed: ParsedFile, selector: FunctionSelector): FunctionInfo[] {
  const { function: name, line, offset } = selector;
  if (name === undefined && line === undefined && offset === undefined) return [...parsed.functions];

  let matches = parsed.functions.filter((fn) => name === undefined || fn.name === name);
  const holdsOffset = ({ span }: FunctionInfo) =>
    offset !== undefined && span.start <= offset && offset <= span.end;
  if (line !== undefined) {
    const { lines } = parsed.syntax;
    matches = matches.filter(
      ({ span }) => lines.lineAt(span.start) <= line && line <= lines.lineAt(span.end),
    );
  }
  if (offset !== undefined && (line === undefined || matches.some(holdsOffset))) {
    matches = matches.filter(holdsOffset);
  }
  if (matches.length === 0) throw noMatch(parsed, selector);
  if (line === undefined && offset === undefined) return [matches[0]!];
  return [matches.reduce((outer, fn) => (contains(outer.span, fn.span) ? fn : outer))];
}

function noMatch({ path, errorLine }: ParsedFile, { function: name, line }: FunctionSelector): InputError {
  const named = name === undefined ? '' : ` named ${name}`;
  const place = line !== undefined ? ` at line ${line}` : name === undefined ? ' at the cursor' : '';
  const hint = errorLine === undefined ? '' : ` (the file has a syntax error at line ${errorLine})`;
  return new InputError(`${path}: no function${named}${place}${hint}`);
}

export function programOf(parsed: ParsedFile, fn: FunctionInfo): Program {
  return {
    language: parsed.language.id,
    name: fn.name,
    source: parsed.text.slice(fn.span.start, fn.span.end),
  };
}

/** Throws an InputError that gives the line when the function has a syntax error. */
export function requireValidSyntax(parsed: ParsedFile, fn: FunctionInfo): void {
  if (fn.errorLine === undefined) return;
  throw new InputError(`${parsed.path}: ${fn.name} has a syntax error at line ${fn.errorLine}`);
}
