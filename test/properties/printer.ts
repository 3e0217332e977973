import { printExpression, printTest } from './print-expression.js';
import type { Expression, Form, Jump, Program, Routine, Statement } from './program.js';
import { Scope } from './scope.js';
import type { Lines, Syntax } from './syntax/syntax.js';

type Of<Type> = Extract<Statement, { type: Type }>;

/** `subject + driver` compiles, ends, and prints all that the subject does. */
export function printProgram(program: Program, syntax: Syntax): { subject: string; driver: string } {
  const printer = new Printer(syntax);
  const names = program.routines.map((_, index) => `method${index}`);
  const methods = program.routines.flatMap((routine, index) =>
    syntax.method(names[index]!, routine.parameter, printer.routine(routine, routine.parameter, new Scope())),
  );
  const lines = syntax.subject(methods, program);
  return {
    subject: lines.map((line) => line.replaceAll('\t', program.indent) + program.lineEnd).join(''),
    driver: syntax.driver(names),
  };
}

class Printer {
  /** Numbers flags and closures. A closure sees only earlier ones, so nothing recurses. */
  private serial = 0;

  constructor(private readonly syntax: Syntax) {}

  routine({ assignsParameter, body, result }: Routine, parameter: string, outer: Scope): Lines {
    const start = outer.declare(parameter, assignsParameter ? 'writable' : 'readable');
    return this.sequence(body, start, (end) => [this.syntax.simple(`return ${this.value(result, end)}`)]);
  }

  private sequence(
    body: readonly Statement[],
    scope: Scope,
    ending: (end: Scope) => Lines = () => [],
  ): Lines {
    const [first, ...rest] = body;
    if (!first) return ending(scope);
    const [lines, next] = this.statement(first, scope);
    return [...lines, ...this.sequence(rest, next, ending)];
  }

  private statement(node: Statement, scope: Scope): [Lines, Scope] {
    if (node.type === 'declare') return this.declaration(node, scope);
    if (node.type === 'closure') return this.closure(node, scope);
    return [this.action(node, scope), scope];
  }

  private declaration({ form, name: wish, value }: Of<'declare'>, scope: Scope): [Lines, Scope] {
    const name = this.nameFor(form, wish, scope);
    const line = this.syntax.declare(form, name, this.value(value, scope.declare(name, 'unusable')));
    return [[line], scope.declare(name, form === 'constant' ? 'readable' : 'writable')];
  }

  private closure({ isLambda, sharedSlot, routine }: Of<'closure'>, scope: Scope): [Lines, Scope] {
    const { mayShadow, capturesVariables } = this.syntax;
    const name = `closure${this.serial++}`;
    const wanted = scope.pick(sharedSlot, 'writable');
    const inner = scope.closure(mayShadow || !isLambda, (captured) => {
      if (!capturesVariables) return 'unusable';
      return captured === wanted ? 'writable' : 'readable';
    });
    const parameter = inner.freeName(routine.parameter);
    const shared = wanted === parameter ? undefined : wanted;
    const body = this.routine(routine, parameter, inner);
    return [
      this.syntax.closure({ name, parameter, isLambda, shared, body }),
      scope.declare(name, 'callable'),
    ];
  }

  private action(node: Exclude<Statement, Of<'declare' | 'closure'>>, scope: Scope): Lines {
    const { syntax } = this;
    const inner = scope.block(syntax.mayShadow);
    const inLoop = scope.block(syntax.mayShadow, true);
    const optional = (body: Statement[] | null) => (body ? this.sequence(body, inner) : undefined);
    switch (node.type) {
      case 'note':
        return [syntax.simple(`note(${this.value(node.value, scope)})`)];
      case 'flag': {
        const name = `flag${this.serial++}`;
        const use = syntax.simple(`note(${syntax.choice(name, '1', '0')})`);
        return [syntax.flag(name, printTest(node.test, scope, syntax)), use];
      }
      case 'store':
        return [syntax.simple(`${syntax.field(node.name)} = ${this.value(node.value, scope)}`)];
      case 'assign': {
        const name = scope.pick(node.slot, 'writable');
        if (!name) return this.action({ type: 'note', value: node.value }, scope);
        return [syntax.simple(`${name} ${node.operator} ${this.value(node.value, scope)}`)];
      }
      case 'if': {
        const body = this.sequence(node.body, inner, (end) => (node.jump ? [this.jump(node.jump, end)] : []));
        return syntax.branch(printTest(node.test, scope, syntax), body, optional(node.otherwise));
      }
      case 'count': {
        const name = this.nameFor(node.form, node.name, inLoop);
        const body = this.sequence(node.body, inLoop.declare(name, 'writable').block(syntax.mayShadow));
        return syntax.count(node.form, name, body);
      }
      case 'each': {
        const name = inLoop.freeName(node.name);
        const items = `${this.value(node.value, scope.declare(name, 'unusable'))}, 2`;
        return syntax.each(name, items, this.sequence(node.body, inLoop.declare(name, 'readable')));
      }
      case 'while': {
        const { words } = syntax;
        const body = this.sequence(node.body, inLoop);
        if (node.test)
          return syntax.loop(`more() ${words.and} (${printTest(node.test, scope, syntax)})`, body);
        const exit = syntax.branch(`${words.not}more()`, [syntax.simple('break')], undefined);
        return syntax.loop(words.true, [...exit, ...body]);
      }
      case 'try': {
        const name = inner.freeName(node.name);
        const handler = this.sequence(node.handler, inner.declare(name, 'unusable'));
        return syntax.attempt(this.sequence(node.body, inner), name, handler, optional(node.cleanUp));
      }
    }
  }

  private jump(jump: Jump, scope: Scope): string {
    if (jump === 'throw') return this.syntax.simple(this.syntax.words.throw);
    if (jump !== 'return' && scope.isInLoop) return this.syntax.simple(jump);
    return this.syntax.simple(`return ${this.value({ type: 'variable', slot: 0 }, scope)}`);
  }

  private nameFor(form: Form, wish: string, scope: Scope): string {
    const name = scope.freeName(wish);
    return this.syntax.nameFor?.(form, name) ?? name;
  }

  private value(node: Expression, scope: Scope): string {
    return printExpression(node, scope, this.syntax);
  }
}
