import { memo } from '../../core/memo.js';
import type { FunctionAnalysis } from '../analysis.js';
import { setOf } from '../../core/collections.js';
import { dominates, unsharedVariable } from '../inert.js';
import type { Node } from '../node.js';
import type { Binding } from '../scopes.js';
import { isBuiltin } from './file-facts.js';

const SCALARS = setOf('integer float true false none');
const CONTAINERS = setOf('list dict set');

/** An assignment of a plain value that releases no object, or a step of a counter. */
export function isInert(statement: Node, fn: FunctionAnalysis): boolean {
  const [assignment, another] = statement.children;
  if (statement.type !== 'expression_statement' || another || !assignment?.type.endsWith('assignment'))
    return false;
  const left = assignment.child('left')!;
  if (assignment.type === 'assignment') return isInertAssignment(assignment, fn);
  const counter = unsharedVariable(left, fn);
  return counter !== undefined && holdsIntegers(counter) && isBound(counter, left);
}

function isInertAssignment(assignment: Node, fn: FunctionAnalysis): boolean {
  const right = assignment.child('right');
  if (!right || !isFreshTarget(assignment.child('left')!, fn)) return false;
  return right.type === 'assignment' ? isInertAssignment(right, fn) : isPlainValue(right, fn);
}

/** Assigning to a variable that holds an object may run that object's finaliser. */
function isFreshTarget(target: Node, fn: FunctionAnalysis): boolean {
  const variable = unsharedVariable(target, fn);
  if (!variable) return false;
  const isInLoop = target.closest(({ type }) => type === 'for_statement' || type === 'while_statement');
  return (variable.declaration === target && !isInLoop) || holdsScalars(variable);
}

function isPlainValue(node: Node, fn: FunctionAnalysis): boolean {
  const isPlain = (child: Node) => isPlainValue(child, fn);
  switch (node.type) {
    case 'identifier': {
      const variable = unsharedVariable(node, fn);
      return variable !== undefined && isBound(variable, node);
    }
    case 'list':
    case 'tuple':
    case 'expression_list':
    case 'parenthesized_expression':
    case 'dictionary':
      return node.children.every(isPlain);
    case 'pair':
      return isScalar(node.child('key')) && isPlain(node.child('value')!);
    case 'call': {
      const { text } = node.child('function')!;
      return CONTAINERS.has(text) && node.child('arguments')!.children.length === 0 && isBuiltin(text, fn);
    }
    default:
      return isScalar(node);
  }
}

function isScalar(node: Node | undefined): boolean {
  if (node?.type === 'string') return !node.childOfType('interpolation');
  return node !== undefined && (SCALARS.has(node.type) || /^-[\d.]+$/.test(node.text));
}

function isBound(variable: Binding, use: Node): boolean {
  if (isDeleted(variable)) return false;
  const { role, declaration } = variable;
  return (
    role === 'parameter' ||
    (assignedValue(declaration) !== undefined && dominates(declaration.parent!.parent!, use))
  );
}

/** The end of an `except` clause deletes its variable, too. */
const isDeleted = memo(({ references }: Binding) =>
  references.some(({ access, node }) => {
    if (access === 'read') return false;
    return node
      .closest(({ type }) => /^(block|delete_statement|except_clause)$/.test(type))
      ?.type.match(/^(delete|except)/);
  }),
);

function assignedValue(target: Node): Node | undefined {
  return target.isIn('assignment', 'left') ? target.parent!.child('right') : undefined;
}

const holdsIntegers = memo(({ references }: Binding) =>
  references.every(({ access, node }) => {
    if (access === 'read') return true;
    const isStep = access === 'update' && (node.parent!.has('+=') || node.parent!.has('-='));
    return /^-?\d+$/.test((isStep ? node.parent!.child('right') : assignedValue(node))?.text ?? '');
  }),
);

const holdsScalars = memo(
  (variable: Binding) =>
    holdsIntegers(variable) ||
    variable.references.every(({ access, node }) => access === 'read' || isScalar(assignedValue(node))),
);
