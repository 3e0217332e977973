import { countWhile } from '../core/collections.js';
import { blankProse } from './code-text.js';
import { trimEnd } from './lines.js';
import type { FunctionInfo, ParsedFile } from './parse.js';
import { blankBrokenBodies, firstErrorOffset, unfinishedLines } from './recovery.js';

/** Hides the broken code from the parser, if more functions can then be read. */
export function containErrors(
  whole: ParsedFile,
  readable: string,
  read: (code: string) => ParsedFile,
): ParsedFile {
  const { language, syntax } = whole;
  const cleared = soundFunctions(whole).map(({ span }) => span);
  const { repaired, errors } = blankBrokenBodies(readable, cleared, language.bodies, syntax.parser);
  const rest = errors.length > 0 ? read(repaired) : whole;
  const { parsed, hidden } = withoutUnfinishedLine(rest, repaired, read);
  if (parsed === whole) return whole;
  const contained = withErrors(
    parsed,
    [...errors, ...hidden].sort((a, b) => a - b),
  );
  return soundFunctions(contained).length >= cleared.length ? contained : whole;
}

/** Outside a body, such as in a function's head, one half-typed line is left out if all the rest then parses. */
function withoutUnfinishedLine(parsed: ParsedFile, code: string, read: (code: string) => ParsedFile) {
  const { rootNode } = parsed.syntax.parserTree();
  if (rootNode.hasError) {
    const error = firstErrorOffset(rootNode);
    const bare = blankProse(code, parsed.language.prose(code));
    const lines = unfinishedLines(bare);
    // The parser places the error at the start of what holds the line, or where it misses the bracket.
    const next = countWhile(lines, ({ end }) => end < error);
    for (const line of lines.slice(Math.max(0, next - 1), next + 1).reverse()) {
      const tried = read(blankProse(code, [line]));
      if (tried.errorLine === undefined)
        return { parsed: cutShortBy(line.start, bare, tried), hidden: [line.start] };
    }
  }
  return { parsed, hidden: [] };
}

/** A function seems to end above a hidden line, but one that is indented under it was a part of it. */
function cutShortBy(hidden: number, bare: string, parsed: ParsedFile): ParsedFile {
  const { lines } = parsed.syntax;
  const above = trimEnd(bare, hidden);
  const goesOn = ({ span }: FunctionInfo) =>
    span.start < above &&
    above <= span.end &&
    lines.indentAt(span.start).length < lines.indentAt(hidden).length;
  const functions = parsed.functions.map((fn) =>
    goesOn(fn) ? { ...fn, errorLine: lines.lineAt(hidden) } : fn,
  );
  return { ...parsed, functions };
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

function soundFunctions({ functions }: ParsedFile): FunctionInfo[] {
  return functions.filter(({ errorLine }) => errorLine === undefined);
}
