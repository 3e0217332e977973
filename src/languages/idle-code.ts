// Text that a model reads, and that never acts.
import { groupBy } from '../core/collections.js';
import type { Span } from '../core/span.js';
import type { Node } from './node.js';
import { parse, type ParsedFile } from './parse.js';

const COMMENT_TYPES = ['comment', 'line_comment', 'block_comment'];
/** A shebang, a declaration of the encoding and "use strict" have a meaning. */
const DIRECTIVE = /^#!\S+( \S+)?\s*$|^#[ *-]*coding[:=] ?[\w.-]+[\s*-]*$|^.use \w+.;?$/;
const LEAVES = /^(return|raise|throw|break|continue)_statement$/;
/** These have a meaning even where they never run. */
const DECLARES = /^yield|^(global|nonlocal)_statement|function_declaration|^variable_declaration/;
const LITERAL =
  /^expression_statement$|string|escape_sequence|^(parenthesized_expression|tuple|list|integer)$/;
const NEVER_TRUE = /^\(?(false|0|None)\)?$/i;
/** For a language in which a block cannot be empty. */
const FILLER = 'pass';

interface Cut extends Span {
  /** What takes its place on a line that it shares. */
  readonly filler?: string;
  /** Whether its block would be empty without the filler. */
  readonly isNeeded?: boolean;
}

/** The program without its comments, docstrings, unread literals and unreachable statements, if it has any. */
export async function withoutIdleCode(parsed: ParsedFile): Promise<ParsedFile | undefined> {
  const { text, syntax } = parsed;
  const comments = syntax
    .parserTree()
    .rootNode.descendantsOfType(COMMENT_TYPES)
    .filter((comment) => !DIRECTIVE.test(comment.text))
    .map(({ startIndex, endIndex }) => ({
      start: startIndex,
      end: startIndex + text.slice(startIndex, endIndex).trimEnd().length,
      filler: ' ',
    }));
  const cuts: Cut[] = [...comments, ...idleStatements(parsed)].sort((a, b) => a.start - b.start);
  if (!cuts.length) return undefined;
  let [source, at] = ['', 0];
  for (const cut of cuts) {
    if (cut.start < at) continue;
    const { start, end, filler = '' } = withItsLines(cut, parsed);
    source += text.slice(at, Math.max(at, start)) + filler;
    at = end;
  }
  const result = await parse({ ...syntax.file, text: source + text.slice(at) });
  return result.errorLine === undefined ? result : undefined;
}

/** Takes the whole lines of a cut that has them to itself, unless its block needs the filler. */
function withItsLines(cut: Cut, { text, syntax: { lines } }: ParsedFile): Cut {
  const start = lines.startOfLine(cut.start);
  const rest = /[ \t]*(\r\n?|\n|$)/y;
  rest.lastIndex = cut.end;
  const isAlone = !text.slice(start, cut.start).trim() && rest.test(text);
  return isAlone && !cut.isNeeded ? { start, end: rest.lastIndex } : cut;
}

function idleStatements(parsed: ParsedFile): Cut[] {
  const { language, syntax } = parsed;
  const filler = language.snippets.isFreeForm ? '' : FILLER;
  const names = groupBy(
    syntax.root.filter(({ type }) => type === 'identifier'),
    ({ text }) => text,
  );
  const isLiteral = (node: Node) => !node.some(({ type }) => !LITERAL.test(type));

  function isIdle(statement: Node): boolean {
    const assignment = statement.childOfType('assignment');
    const [left, right] = [assignment?.child('left'), assignment?.child('right')];
    if (left && right) {
      const isLocal = statement.closest(({ type }) => language.functionTypes.includes(type)) !== undefined;
      return isLocal && names.get(left.text)?.length === 1 && isLiteral(right);
    }
    if (/^(if|while)_statement$/.test(statement.type))
      return NEVER_TRUE.test(statement.child('condition')?.text ?? '') && !statement.child('alternative');
    return isLiteral(statement) && !DIRECTIVE.test(statement.text);
  }

  const blocks = syntax.root.filter(
    (node) => !node.parent || language.statements.blockTypes.includes(node.type),
  );
  return blocks.flatMap(({ children }) => {
    const exit = children.findIndex(({ type }) => LEAVES.test(type));
    const idle = children.filter(
      (statement, i) =>
        ((exit >= 0 && i > exit) || isIdle(statement)) && !statement.some(({ type }) => DECLARES.test(type)),
    );
    return idle.map(({ start, end }, i) => ({
      start,
      end,
      filler,
      isNeeded: i === 0 && idle.length === children.length,
    }));
  });
}
