import { setOf } from '../../core/collections.js';
import type { Node } from '../node.js';
import type { Reference } from '../scopes.js';
import { FUNCTION_EXPRESSIONS } from './heading.js';

const NAMING =
  setOf(`variable_declarator assignment_expression augmented_assignment_expression assignment_pattern
  object_assignment_pattern required_parameter optional_parameter`);
/** These leave nothing of themselves at run time. */
export const WRAPPERS = setOf(
  'parenthesized_expression as_expression satisfies_expression non_null_expression type_assertion instantiation_expression',
);

/** Why this use makes the program depend on the variable's name, if it does. */
export function reasonToKeep({ node, name, access }: Reference): string | undefined {
  const parent = node.parent!;
  if (name === '__proto__') return 'as a shorthand property, this name has a meaning of its own';
  if (name === 'arguments') return 'every function has a variable of this name';
  if (access === 'read')
    return parent.type.endsWith('_element') && node.field === 'name'
      ? 'it is the tag of a JSX element'
      : undefined;
  if (!NAMING.has(parent.type)) return undefined;
  if (isParameterProperty(parent)) return 'it is also the name of a property';
  return isAnonymousDefinition(parent.child('value') ?? parent.child('right'))
    ? 'a function or class takes its name from it'
    : undefined;
}

export function isAnonymousDefinition(value: Node | undefined): boolean {
  if (!value) return false;
  if (WRAPPERS.has(value.type)) return value.children.some(isAnonymousDefinition);
  return (value.type === 'class' || FUNCTION_EXPRESSIONS.includes(value.type)) && !value.child('name');
}

function isParameterProperty(parameter: Node): boolean {
  return parameter.has('readonly') || parameter.children.some(({ type }) => type.endsWith('_modifier'));
}
