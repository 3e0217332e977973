import type { FunctionAnalysis } from '../analysis.js';
import { FUNCTION_TYPES } from '../javascript/heading.js';
import { aliasObjection, names as javascript } from '../javascript/names.js';
import type { NameRules } from '../language.js';
import type { Node } from '../node.js';
import { code, doubt, refuse, WORD } from '../rewrite.js';
import type { Binding, Reference } from '../scopes.js';

export const names: NameRules = {
  ...javascript,
  renameObjection(variable, fn) {
    if (variable.name.startsWith('_') && !variable.references.some(isReadAtRunTime)) {
      return refuse('its underscore tells the compiler that it is meant to be unused');
    }
    const objection = javascript.renameObjection(variable, fn);
    return (
      objection ?? (isDecoratedParameter(variable) ? doubt('a decorator may bind it by its name') : undefined)
    );
  },
  // Without an annotation, the compiler would not follow an assertion function reached through the alias.
  alias(parameter, fn) {
    if (parameter.isReassigned) return refuse('it is assigned, and its alias could have a narrower type');
    if (mayInferPredicate(fn)) return refuse('the compiler may infer a type predicate about it');
    if (parameter.declaration.closest(({ type }) => /^(object|array)_pattern$/.test(type))) {
      return refuse('its type may be narrowed along with those destructured beside it');
    }
    if (isTypedByContext(parameter))
      return refuse('its type may be narrowed along with the other parameters');
    const { start } = fn.body!.statements[fn.body!.prologue]!;
    if (parameter.references.at(-1)!.node.start < start) return refuse('its alias would be unused');
    const { text } = parameter.declaration;
    return aliasObjection(parameter, fn) ?? code`const ${WORD}: typeof ${text} = ${text};`;
  },
};

function isReadAtRunTime({ access, node }: Reference): boolean {
  return access === 'read' && !/^(type_predicate|asserts)$/.test(node.parent!.type);
}

/** Parameters that take their types from a union of tuples narrow each other. */
function isTypedByContext({ declaration }: Binding): boolean {
  const parameter = declaration.parent!;
  return (
    parameter.type.endsWith('_parameter') && !parameter.child('type') && parameter.parent!.children.length > 1
  );
}

function isDecoratedParameter({ role, declaration }: Binding): boolean {
  return role === 'parameter' && declaration.parent!.child('decorator') !== undefined;
}

/** The compiler infers `x is T` for a function with no return type and one `return` of a test. */
function mayInferPredicate(fn: FunctionAnalysis): boolean {
  if (fn.node.child('return_type')) return false;
  const returns = fn.nodesOf(['return_statement']).filter((node) => enclosingFunction(node) === fn.node);
  return (
    returns.length === 1 &&
    /^(binary|unary|call|parenthesized)_expression$|^identifier$/.test(returns[0]!.children[0]?.type ?? '')
  );
}

export function enclosingFunction(node: Node): Node | undefined {
  return node.closest(({ type }) => FUNCTION_TYPES.includes(type));
}
