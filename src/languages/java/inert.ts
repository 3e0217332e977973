import type { FunctionAnalysis } from '../analysis.js';
import { setOf } from '../../core/collections.js';
import { unsharedVariable } from '../inert.js';
import type { Node } from '../node.js';
import type { Binding } from '../scopes.js';

const PRIMITIVES = setOf('boolean byte char short int long float double');
const PRIMITIVE_LITERAL = /^(true|false|\w+_(integer|floating_point)_literal|character_literal)$/;
const OPERATIONS = setOf('binary_expression unary_expression ternary_expression parenthesized_expression');
const DIVISIONS = ['/', '%', '/=', '%='];

/** A declaration, assignment or step of local variables in which nothing is divided or unboxed. */
export function isInert(statement: Node, fn: FunctionAnalysis): boolean {
  if (statement.type === 'local_variable_declaration') {
    return statement
      .childrenIn('declarator')
      .every((node) => isPlainAssignment(node.child('name')!, node.child('value'), fn));
  }
  const effect = statement.type === 'expression_statement' ? statement.children[0] : undefined;
  if (effect?.type !== 'assignment_expression' && effect?.type !== 'update_expression') return false;
  if (effect.has('=')) return isPlainAssignment(effect.child('left')!, effect.child('right'), fn);
  return isArithmetic(effect, fn);
}

function isPlainAssignment(target: Node, value: Node | undefined, fn: FunctionAnalysis): boolean {
  const variable = unsharedVariable(target, fn);
  if (!variable) return false;
  if (!value || value.type === 'null_literal' || value.type === 'string_literal' || isPrimitive(value, fn))
    return true;
  const source = unsharedVariable(value, fn);
  const type = typeOf(variable);
  // After its declaration, a `var` may be a primitive, into which the value is unboxed.
  const mayUnbox = type === 'var' ? target !== variable.declaration : !type || PRIMITIVES.has(type);
  return source !== undefined && !mayUnbox;
}

function isPrimitive(node: Node, fn: FunctionAnalysis): boolean {
  if (OPERATIONS.has(node.type)) return isArithmetic(node, fn);
  const variable = node.type === 'identifier' && unsharedVariable(node, fn);
  return variable ? PRIMITIVES.has(typeOf(variable) ?? '') : PRIMITIVE_LITERAL.test(node.type);
}

function isArithmetic(operation: Node, fn: FunctionAnalysis): boolean {
  const mayDivideByZero =
    DIVISIONS.some((token) => operation.has(token)) && !/^[1-9]\d*$/.test(operation.children[1]!.text);
  // A loop takes half the stack that `every` would on a long chain.
  for (const operand of operation.children) if (!isPrimitive(operand, fn)) return false;
  return !mayDivideByZero;
}

/** Undefined unless the type is written in one piece before the name. */
function typeOf({ declaration }: Binding): string | undefined {
  const parent = declaration.parent!;
  if (parent.child('dimensions')) return undefined;
  return (parent.type === 'variable_declarator' ? parent.parent! : parent).child('type')?.text;
}
