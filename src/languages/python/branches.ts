import type { FunctionAnalysis } from '../analysis.js';
import { setOf } from '../../core/collections.js';
import type { Node } from '../node.js';
import { between, code, refuse, type Code, type Objection, type Rewrite } from '../rewrite.js';
import { finalizer } from './file-facts.js';
import { FINALISED_IN_ORDER, isInClassBody, isOuterDeclaration } from './statements.js';

const TIGHTER_THAN_NOT = setOf(
  'identifier attribute subscript call parenthesized_expression comparison_operator',
);

/** Swaps `else` with the last tested branch. Each suite moves from its colon on, so it keeps its own layout. */
export function swapBranches(statement: Node, fn: FunctionAnalysis): Rewrite | Objection | undefined {
  const otherwise = statement.childOfType('else_clause');
  if (!otherwise) return undefined;
  if (isInClassBody(statement)) return refuse('it is in the body of a class');
  if (fn.reflection) return refuse(fn.reflection);
  if (finalizer(fn.file)) return refuse(FINALISED_IN_ORDER);
  const tested = statement.childrenIn('alternative').at(-2) ?? statement;
  const consequence = tested.child('consequence')!;
  if (consequence.some(isOuterDeclaration))
    return refuse('`global` and `nonlocal` must come before the uses of their names');

  const { text } = fn.file;
  const condition = tested.child('condition')!;
  const first = between(text.indexOf(':', condition.end) + 1, fn.endOfLine(consequence));
  const second = between(text.indexOf(':', otherwise.start) + 1, fn.endOfLine(otherwise));
  const gap = text[condition.start - 1] === 'f' ? ' ' : '';
  return {
    span: between(condition.start, second.end),
    parts: code`${gap}${negated(condition)}${between(condition.end, first.start)}${second}${between(first.end, second.start)}${first}`,
  };
}

export function negated(condition: Node): Code {
  if (condition.type === 'not_operator') return [condition.child('argument')!];
  return TIGHTER_THAN_NOT.has(condition.type) ? code`not ${condition}` : code`not (${condition})`;
}
