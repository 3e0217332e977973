// Where new lines can go, and how they are laid out there.
import { memo } from '../core/memo.js';
import type { FunctionAnalysis } from '../languages/index.js';
import { startsLine } from '../languages/lines.js';
import type { Node } from '../languages/node.js';
import { between, type Code, type Rewrite } from '../languages/rewrite.js';

/** The reachable statements that something may precede, in source order. */
const openStatements = memo((fn: FunctionAnalysis) => {
  const rules = fn.language.statements;
  const open = fn.blocks.flatMap(({ statements, prologue }) => {
    const jump = statements.findIndex(({ type }) => type in rules.jumps);
    return statements
      .slice(prologue, jump < 0 ? undefined : jump + 1)
      .filter((node) => !rules.isAnchored(node));
  });
  return open.sort((a, b) => a.start - b.start);
});

/** The statements that a whole new line may precede. */
export const placesForLine = memo((fn: FunctionAnalysis) =>
  openStatements(fn).filter((node) => ownsLine(node, fn)),
);

/** The statements that any new statement may precede. */
export function placesForStatement(fn: FunctionAnalysis): readonly Node[] {
  return fn.language.snippets.isFreeForm ? openStatements(fn) : placesForLine(fn);
}

/** Whether a simple statement can go before this one, on its line if need be. */
export function canPrecede(statement: Node, fn: FunctionAnalysis): boolean {
  const { snippets, statements } = fn.language;
  return (
    snippets.isFreeForm ||
    ownsLine(statement, fn) ||
    !statement.some(({ type }) => statements.blockTypes.includes(type))
  );
}

export function ownsLine(statement: Node, fn: FunctionAnalysis): boolean {
  return startsLine(fn.file.text, statement.start) && !fn.language.statements.isTiedToLineAbove?.(statement);
}

/** Goes above the statement's comments, which may be directives about the line below them. */
export function insertBefore(statement: Node, lines: readonly Code[], fn: FunctionAnalysis): Rewrite {
  if (!ownsLine(statement, fn)) {
    const { separator } = fn.language.snippets;
    return {
      span: between(statement.start, statement.start),
      parts: lines.flatMap((line) => [...line, separator]),
    };
  }
  const at = fn.lines.startOfLine(statement.lead);
  const indent = fn.lines.indentAt(statement.start);
  return {
    span: between(at, at),
    parts: lines.flatMap((line) => (line.length > 0 ? [indent, ...line, '\n'] : '\n')),
  };
}
