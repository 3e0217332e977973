import type { FunctionAnalysis } from '../analysis.js';
import { completes } from '../c-family/completes.js';
import { setOf } from '../../core/collections.js';
import type { StatementRules } from '../language.js';
import { endOfChain } from '../members.js';
import type { Node } from '../node.js';
import { isInert } from './inert.js';
import { TYPE_DECLARATION } from './inheritance.js';
import { isFinalWithValue } from './resolve.js';

const LOOPS = ['for_statement', 'enhanced_for_statement', 'while_statement', 'do_statement'];
const LINKS = setOf('field_access array_access');
const NEVER_CONSTANT = setOf(
  'method_invocation null_literal instanceof_expression update_expression assignment_expression array_access this',
);

export const statements: StatementRules = {
  blockTypes: ['block', 'constructor_body', 'switch_block_statement_group'],
  block(node) {
    const statements = node.children.filter(({ type }) => type !== 'switch_label');
    return {
      node,
      statements,
      prologue: statements.findIndex(({ type }) => type === 'explicit_constructor_invocation') + 1,
    };
  },
  jumps: {
    return_statement: [],
    throw_statement: [],
    yield_statement: [],
    break_statement: [...LOOPS, 'switch_expression'],
    continue_statement: LOOPS,
  },
  handlerTypes: ['try_statement', 'try_with_resources_statement'],
  // A local class is in scope only below itself.
  isAnchored: ({ type }) => TYPE_DECLARATION.test(type),
  completes: (statement, fn) =>
    completes(statement, (condition) => !condition.some((node) => isVarying(node, fn))),
  isMutatedAt(use) {
    const chain = endOfChain(use, LINKS);
    if (chain.isIn('method_invocation', 'object')) return true;
    return (
      chain !== use &&
      (chain.isIn('assignment_expression', 'left') || chain.parent!.type === 'update_expression')
    );
  },
  isInert,
};

function isVarying(node: Node, fn: FunctionAnalysis): boolean {
  if (node.type !== 'identifier') return NEVER_CONSTANT.has(node.type);
  const binding = fn.referenceAt(node)?.binding;
  return (
    binding !== undefined &&
    (binding.role === 'parameter' || (binding.role === 'local' && !isFinalWithValue(binding)))
  );
}
