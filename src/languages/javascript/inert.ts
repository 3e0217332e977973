import { memo } from '../../core/memo.js';
import type { FunctionAnalysis } from '../analysis.js';
import { setOf } from '../../core/collections.js';
import { dominates, unsharedVariable } from '../inert.js';
import type { Node } from '../node.js';
import type { ParsedFile } from '../parse.js';
import type { Binding } from '../scopes.js';

const LITERALS = setOf('number string true false null regex');
/** These operators convert no operand, so they call no `valueOf`. */
const PLAIN_OPERATORS = setOf('! typeof void === !== && || ??');

/** A declaration or assignment of a plain value, or a step of a counter. */
export function isInert(statement: Node, fn: FunctionAnalysis): boolean {
  if (statement.type === 'lexical_declaration' || statement.type === 'variable_declaration') {
    return statement.children.every((declarator) => {
      const value = declarator.child('value');
      const name = declarator.child('name')!;
      return (
        name.type === 'identifier' &&
        ownVariable(name, fn) !== undefined &&
        (!value || isPlainValue(value, fn))
      );
    });
  }
  const effect = statement.type === 'expression_statement' ? statement.children[0] : undefined;
  if (!effect || !/^(update|(augmented_)?assignment)_expression$/.test(effect.type)) return false;
  const variable = readyVariable(effect.children[0]!, fn);
  if (!variable || !isAssignable(variable)) return false;
  return effect.type === 'assignment_expression'
    ? isPlainValue(effect.child('right')!, fn)
    : holdsNumbers(variable);
}

function isPlainValue(node: Node, fn: FunctionAnalysis): boolean {
  const isPlain = (child: Node) => isPlainValue(child, fn);
  switch (node.type) {
    case 'identifier':
    case 'shorthand_property_identifier':
      return readyVariable(node, fn) !== undefined;
    case 'undefined':
      return !fn.referenceAt(node)?.binding;
    case 'array':
    case 'object':
    case 'parenthesized_expression':
    case 'ternary_expression':
      return node.children.every(isPlain);
    case 'pair':
      return node.child('key')!.type !== 'computed_property_name' && isPlain(node.child('value')!);
    case 'unary_expression':
    case 'binary_expression':
      return isNumber(node) || (PLAIN_OPERATORS.has(node.tokens[0]!) && node.children.every(isPlain));
    default:
      return LITERALS.has(node.type);
  }
}

const usesArguments = memo((fn: FunctionAnalysis) =>
  fn.referencesIn(fn.node).some(({ name }) => name === 'arguments'),
);

const readsArgumentsProperty = memo(({ text }: ParsedFile) => /[.'"`{,]\s*arguments\b/.test(text));

/** Outside strict mode `arguments` shares the parameters, and `f.arguments` shows them to any code. */
export function isTiedToArguments({ role, isReassigned }: Binding, fn: FunctionAnalysis): boolean {
  return role === 'parameter' && (usesArguments(fn) || (isReassigned && readsArgumentsProperty(fn.file)));
}

function ownVariable(use: Node, fn: FunctionAnalysis): Binding | undefined {
  const variable = unsharedVariable(use, fn);
  return variable && isTiedToArguments(variable, fn) ? undefined : variable;
}

/** A `let` or `const` throws if it is used before its declaration has run. */
function readyVariable(use: Node, fn: FunctionAnalysis): Binding | undefined {
  const variable = use.type.endsWith('identifier') ? ownVariable(use, fn) : undefined;
  if (!variable || variable.role === 'parameter') return variable;
  const statement = declaringStatement(variable);
  if (statement.type === 'for_in_statement')
    return use.start >= statement.child('body')!.start ? variable : undefined;
  return statement.type === 'variable_declaration' || dominates(statement, use) ? variable : undefined;
}

function declaringStatement({ declaration }: Binding): Node {
  return declaration.closest(({ type }) => /_(declaration|statement|clause|signature)$/.test(type))!;
}

function isAssignable(variable: Binding): boolean {
  return (
    variable.role === 'parameter' ||
    ['let', 'var'].some((keyword) => declaringStatement(variable).has(keyword))
  );
}

function isNumber(node: Node | undefined): boolean {
  return node !== undefined && node.end - node.start < 20 && /^-?[\d.]+$/.test(node.text);
}

const holdsNumbers = memo(
  ({ role, references }: Binding) =>
    role === 'local' &&
    references.every(({ access, node }) => {
      const { type, children } = node.parent!;
      if (access === 'read' || type === 'update_expression') return true;
      return /^variable_declarator$|assignment_expression$/.test(type) && isNumber(children.at(-1));
    }),
);
