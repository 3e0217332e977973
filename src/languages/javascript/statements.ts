import { completes } from '../c-family/completes.js';
import { setOf } from '../../core/collections.js';
import type { Block, StatementRules } from '../language.js';
import { endOfChain } from '../members.js';
import type { Node } from '../node.js';
import { refuse, type Objection } from '../rewrite.js';
import { FUNCTION_TYPES } from './heading.js';
import { isInert } from './inert.js';

const LOOPS = ['for_statement', 'for_in_statement', 'while_statement', 'do_statement'];
const LINKS = setOf('member_expression subscript_expression non_null_expression');
const NOT_RUN_IN_PLACE = setOf(`class_declaration abstract_class_declaration type_alias_declaration
  interface_declaration enum_declaration ambient_declaration empty_statement`);

export const statements: StatementRules = {
  blockTypes: ['statement_block', 'switch_case', 'switch_default'],
  block(node) {
    if (node.type !== 'statement_block') return { node, statements: node.childrenIn('body'), prologue: 0 };
    const isBody = FUNCTION_TYPES.includes(node.parent!.type);
    return { node, statements: node.children, prologue: isBody ? prologueOf(node.children) : 0 };
  },
  jumps: {
    return_statement: [],
    throw_statement: [],
    yield_expression: [],
    break_statement: [...LOOPS, 'switch_statement'],
    continue_statement: LOOPS,
  },
  handlerTypes: ['try_statement'],
  isAnchored: (statement) =>
    isHoisted(statement) || NOT_RUN_IN_PLACE.has(statement.type) || isDirective(statement),
  completes: (statement) => completes(statement, isAlwaysTrue),
  isMutatedAt(use) {
    const chain = endOfChain(use, LINKS);
    if (chain === use) return false;
    const parent = chain.parent!;
    const isAssigned = chain.field === 'left' && parent.type.endsWith('assignment_expression');
    return (
      isAssigned || chain.field === 'function' || parent.type === 'update_expression' || parent.has('delete')
    );
  },
  isInert,
  reorderObjection,
};

export function isAlwaysTrue({ type, children }: Node): boolean {
  const isWrapper = type === 'parenthesized_expression' || type === 'expression_statement';
  return isWrapper ? isAlwaysTrue(children[0]!) : type === 'true' || type === 'empty_statement';
}

export function isHoisted({ type }: Node): boolean {
  return type.endsWith('function_declaration') || type === 'function_signature';
}

function isDirective({ type, children }: Node): boolean {
  return type === 'expression_statement' && children[0]?.type === 'string';
}

function prologueOf(statements: readonly Node[]): number {
  const callsSuper = ({ type, children }: Node) =>
    type === 'expression_statement' &&
    children[0]?.children[0]?.type === 'super' &&
    children[0].type === 'call_expression';
  const firstCode = statements.findIndex((statement) => !isDirective(statement));
  return Math.max(statements.findIndex(callsSuper) + 1, firstCode < 0 ? statements.length : firstCode);
}

/** Whether a line that starts like this can continue the line above, when that has no semicolon. */
export function continuesLine({ source, start }: Node): boolean {
  return /^([([`/<*]|\+(?!\+)|-(?!-))/.test(source.text.slice(start, start + 2));
}

function reorderObjection({ statements }: Block, index: number): Objection | undefined {
  const [earlier, previous, first, second, next] = [-2, -1, 0, 1, 2].map(
    (offset) => statements[index + offset],
  );
  const joins = (above?: Node, below?: Node) =>
    above && below && continuesLine(below) && above.source.text[above.codeEnd - 1] !== ';';
  // The two statements above may change places as well, which puts the earlier one next to this pair.
  const isJoined = [
    joins(earlier, second),
    joins(previous, second),
    joins(second, first),
    joins(first, next),
  ].includes(true);
  return isJoined ? refuse('without a semicolon, two lines would become one statement') : undefined;
}
