import { setOf } from '../../core/collections.js';
import type { Span } from '../../core/span.js';
import type { Node } from '../node.js';
import { between, code, refuse, type Objection, type Rewrite } from '../rewrite.js';

const TIGHTER_THAN_NOT = setOf('identifier method_invocation field_access call_expression member_expression');
const MISREAD = setOf('non_null_expression type_arguments');
const SIMPLE_STATEMENT = /^(expression|return|throw|break|continue)_statement$/;

export function swapBranches(statement: Node): Rewrite | Objection | undefined {
  const first = statement.child('consequence');
  const alternative = statement.child('alternative');
  const second = alternative?.type === 'else_clause' ? alternative.children[0] : alternative;
  // The last `if` of an `else if` chain is a site of its own.
  if (!first || !second || second.type === 'if_statement') return undefined;
  if (!isClosed(first) || !isClosed(second))
    return refuse('a branch without braces could take in the `else`');
  const condition = statement.child('condition')!.children[0]!;
  const [then, otherwise] = [bare(first), bare(second)];
  const negated = isTighterThanNot(condition) ? code`!${condition}` : code`!(${condition})`;
  return {
    span: between(condition.start, otherwise.end),
    parts: code`${negated}${between(condition.end, first.start)}${otherwise}${between(then.end, second.start)}${spaced(then, second)}`,
  };
}

/** TypeScript's grammar reads `a && b!.c` as `(a && b)!.c`, `!a!.b` as `(!a)!.b`, and `a + b<T>()` as `(a + b)<T>()`. */
function isTighterThanNot(condition: Node): boolean {
  return TIGHTER_THAN_NOT.has(condition.type) && !condition.some(({ type }) => MISREAD.has(type));
}

function isClosed({ type, source, codeEnd }: Node): boolean {
  return type.endsWith('block') || (SIMPLE_STATEMENT.test(type) && source.text[codeEnd - 1] === ';');
}

/** A comment after a branch stays where it is. Before `else`, it could take in the rest of the line. */
function bare(branch: Node): Span {
  return branch.codeEnd === branch.end ? branch : between(branch.start, branch.codeEnd);
}

/** In `else{`, only a brace can follow the keyword directly. */
function spaced(branch: Span, replaced: Node) {
  return replaced.source.text[replaced.start - 1] === 'e' ? code` ${branch}` : code`${branch}`;
}
