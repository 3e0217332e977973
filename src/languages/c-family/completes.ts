import type { Node } from '../node.js';

/** Whether a compiler might know a loop's condition to be true. */
type MayBeConstant = (condition: Node) => boolean;

/**
 * A cautious form of the compilers' rule for whether the statement after this one can be reached.
 * `mayHalt` says whether a compiler might know that an expression statement never ends.
 */
export function completes(
  statement: Node | undefined,
  mayBeConstant: MayBeConstant,
  mayHalt?: (statement: Node) => boolean,
): boolean {
  const inner = (node: Node | undefined) => completes(node, mayBeConstant, mayHalt);
  const canEnd = (condition: Node | undefined) => condition !== undefined && !mayBeConstant(condition);
  switch (statement?.type) {
    case 'return_statement':
    case 'throw_statement':
    case 'break_statement':
    case 'continue_statement':
    case 'yield_statement':
      return false;
    case 'expression_statement':
      return !mayHalt?.(statement);
    case 'block':
    case 'statement_block':
    case 'else_clause':
    case 'catch_clause':
    case 'finally_clause':
    case 'labeled_statement':
    case 'synchronized_statement':
    case 'with_statement':
      return statement.children.every(inner);
    case 'if_statement':
      return inner(statement.child('alternative')) || inner(statement.child('consequence'));
    case 'while_statement':
    case 'for_statement':
      return canEnd(statement.child('condition'));
    case 'do_statement':
      return canEnd(statement.child('condition')) && inner(statement.child('body'));
    case 'try_statement':
    case 'try_with_resources_statement': {
      const paths = statement.children.filter(
        ({ field, type }) => field === 'body' || type === 'catch_clause',
      );
      return paths.some(inner) && inner(statement.childOfType('finally_clause'));
    }
    case 'switch_statement':
    case 'switch_expression':
      return statement.child('body')!.children.some((branch) => leavesSwitch(branch, inner));
    default:
      return true;
  }
}

function leavesSwitch(branch: Node, completes: (node: Node | undefined) => boolean): boolean {
  const last = branch.children.at(-1);
  if (branch.type === 'switch_rule') return completes(last);
  return last?.type === 'break_statement' && last.children.length === 0;
}
