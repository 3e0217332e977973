import { groupBy } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import type { FunctionAnalysis } from '../analysis.js';
import { FUNCTION_TYPES } from '../javascript/heading.js';
import { comparison, snippets as javascript } from '../javascript/snippets.js';
import type { Snippets } from '../language.js';
import type { Node } from '../node.js';
import { code, refuse, WORD } from '../rewrite.js';
import { enclosingFunction } from './names.js';

export const snippets: Snippets = {
  ...javascript,
  // The compiler can be set to reject both `if (false)` and a variable that is never read.
  deadCode: (unit) => [
    code`if (0 > 1) {`,
    code`${unit}const ${WORD} = 0;`,
    code`${unit}void ${WORD};`,
    code`}`,
  ],
  // A comparison has the type `boolean`, and `as true` has a type that does not widen as the literal's does.
  boolean(literal, fn) {
    if (hasDeclaredType(literal)) return code`(${comparison(literal)} as ${literal.type})`;
    if (startsFlag(literal, fn)) return comparison(literal);
    return refuse('a type here may depend on the literal');
  },
};

/** Whether the value goes straight to a place whose type is not inferred from it. */
function hasDeclaredType(value: Node): boolean {
  const parent = value.parent!;
  switch (parent.type) {
    case 'variable_declarator':
    case 'required_parameter':
      return parent.child('type') !== undefined;
    case 'assignment_expression':
      return parent.parent!.type === 'expression_statement' && isTypedField(parent.child('left')!);
    case 'return_statement':
      return enclosingFunction(parent)!.child('return_type') !== undefined;
    case 'pair':
      // A literal can pick the member of a union that types the functions beside it.
      return hasDeclaredType(parent.parent!) && !holdsFunction(parent.parent!);
    default:
      return false;
  }
}

const holdsFunction = memo((object: Node) => object.some(({ type }) => FUNCTION_TYPES.includes(type)));

const fieldsByName = memo(({ children }: Node) =>
  groupBy(
    children.filter(({ type }) => type === 'public_field_definition'),
    (field) => field.child('name')?.text,
  ),
);

/** A field with neither a type nor a value takes its type from the constructor. */
function isTypedField(target: Node): boolean {
  if (target.child('object')?.type !== 'this') return false;
  const body = target.closest(({ type }) => type === 'class_body');
  const field = body && fieldsByName(body).get(target.child('property')?.text)?.[0];
  return (field?.child('type') ?? field?.child('value')) !== undefined;
}

/** `let done = false`, where `done` is assigned again and only ever tested. */
function startsFlag(literal: Node, fn: FunctionAnalysis): boolean {
  if (!literal.isIn('variable_declarator', 'value')) return false;
  const variable = fn.referenceAt(literal.parent!.child('name')!)?.binding;
  return (
    variable?.isReassigned === true &&
    variable.references.every(({ access, node }) => access !== 'read' || isTested(node))
  );
}

function isTested({ parent }: Node): boolean {
  return parent!.has('!') || parent!.field === 'condition';
}
