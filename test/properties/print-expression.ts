import type { Expression, Test } from './program.js';
import type { Scope } from './scope.js';
import type { Syntax } from './syntax/syntax.js';

export function printExpression(node: Expression, scope: Scope, syntax: Syntax): string {
  const print = (inner: Expression) => printExpression(inner, scope, syntax);
  switch (node.type) {
    case 'number':
      return String(node.value);
    case 'variable':
      return scope.pick(node.slot, 'readable', 'writable') ?? String(node.slot);
    case 'labelled': {
      const name = print({ ...node, type: 'variable' });
      return /^[a-z]+$/.test(name) ? syntax.labelled(name) : name;
    }
    case 'global':
      return scope.hides(node.name) ? syntax.field(node.name) : node.name;
    case 'field':
      return syntax.field(node.name);
    case 'arithmetic':
      return `(${print(node.left)} ${node.operator} ${print(node.right)})`;
    case 'effect':
      return `${node.helper}(${print(node.value)})`;
    case 'call': {
      const name = scope.pick(node.slot, 'callable');
      return name ? syntax.call(name, print(node.value)) : print(node.value);
    }
    case 'choice':
      return syntax.choice(printTest(node.test, scope, syntax), print(node.left), print(node.right));
    case 'sum': {
      const inner = scope.closure(syntax.mayShadow, () =>
        syntax.capturesVariables ? 'readable' : 'unusable',
      );
      const name = inner.freeName(node.name);
      return syntax.sum(name, printExpression(node.value, inner.declare(name, 'readable'), syntax));
    }
  }
}

/** `and` and `or` get no parentheses, so that an edit that negates a test has to mind precedence. */
export function printTest(node: Test, scope: Scope, syntax: Syntax): string {
  const { words } = syntax;
  switch (node.type) {
    case 'literal':
      return node.value ? words.true : words.false;
    case 'comparison':
      return [node.left, node.right]
        .map((side) => printExpression(side, scope, syntax))
        .join(` ${node.operator} `);
    case 'not':
      return `${words.not}(${printTest(node.test, scope, syntax)})`;
    case 'and':
    case 'or':
      return [node.left, node.right]
        .map((side) => printTest(side, scope, syntax))
        .join(` ${words[node.type]} `);
  }
}
