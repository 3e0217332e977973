import { setOf } from '../../core/collections.js';
import type { StatementRules } from '../language.js';
import { endOfChain } from '../members.js';
import type { Node } from '../node.js';
import { doubt } from '../rewrite.js';
import { finalizer } from './file-facts.js';
import { isInert } from './inert.js';
import { hasUnseenReads } from './reflection.js';

export const LOOP_TYPES = ['for_statement', 'while_statement'];
const LINKS = setOf('attribute subscript');
const ASSIGNED_IN = setOf('pattern_list tuple_pattern list_pattern delete_statement as_pattern_target');

export const statements: StatementRules = {
  blockTypes: ['block'],
  block(node) {
    if (node.parent!.type === 'match_statement' || isInClassBody(node)) return undefined;
    const first = node.children[0];
    const hasDocstring = first && node.parent!.type === 'function_definition' && isBareString(first);
    return { node, statements: node.children, prologue: hasDocstring ? 1 : 0 };
  },
  jumps: {
    return_statement: [],
    raise_statement: [],
    yield: [],
    break_statement: LOOP_TYPES,
    continue_statement: LOOP_TYPES,
  },
  handlerTypes: ['try_statement', 'with_statement'],
  isAnchored: (statement) => isOuterDeclaration(statement) || isBareString(statement),
  completes: () => true,
  isMutatedAt(use) {
    const chain = endOfChain(use, LINKS);
    if (chain === use) return false;
    const { type } = chain.parent!;
    return (
      chain.field === 'function' ||
      (chain.field === 'left' && type.endsWith('assignment')) ||
      ASSIGNED_IN.has(type)
    );
  },
  isInert,
  reorderObjection(_block, _index, fn) {
    if (hasUnseenReads(fn)) return doubt('a variable may be read by its name between the two statements');
    return finalizer(fn.file) ? doubt(FINALISED_IN_ORDER) : undefined;
  },
};

export const FINALISED_IN_ORDER =
  'the file has a finaliser, and variables are released in the order that they first appear';

export function isOuterDeclaration({ type }: Node): boolean {
  return type === 'global_statement' || type === 'nonlocal_statement';
}

/** A docstring, or a string that would become one if it came first. */
export function isBareString(statement: Node): boolean {
  if (statement.type !== 'expression_statement') return false;
  let value = statement.children[0];
  while (value?.type === 'parenthesized_expression') value = value.children[0];
  return value?.type === 'string' || value?.type === 'concatenated_string';
}

/** There, a new variable would become an attribute. */
export function isInClassBody(node: Node): boolean {
  return (
    node.closest(({ type }) => type === 'class_definition' || type === 'function_definition')?.type ===
    'class_definition'
  );
}
