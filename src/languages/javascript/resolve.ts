// Resolves JavaScript and TypeScript alike: the second grammar only adds types of node.
import { pinIfMisread } from '../c-family/generics.js';
import { setOf } from '../../core/collections.js';
import type { Node } from '../node.js';
import { Binder, Scope, type Access, type Binding, type Reference, type Resolution } from '../scopes.js';
import { FUNCTION_TYPES } from './heading.js';
import { reasonToKeep } from './pins.js';

const FUNCTIONS = new Set(FUNCTION_TYPES);
/** These have parameters, which hide outer names from `typeof x` and `x is T`, but no code. */
const SIGNATURES = setOf(`function_signature method_signature abstract_method_signature call_signature
  construct_signature function_type constructor_type`);
const CLASSES = setOf('class class_declaration abstract_class_declaration');
const BLOCK_SCOPES = setOf('statement_block switch_body for_statement');
const NAMES = setOf(
  'identifier undefined shorthand_property_identifier shorthand_property_identifier_pattern',
);

type Bind = (name: Node) => Reference;

export function resolve(node: Node): Resolution {
  const resolver = new Resolver();
  resolver.visit(node, new Scope(node));
  return resolver.binder.finish();
}

class Resolver {
  readonly binder = new Binder(({ text }) => (text.includes('\\') ? unescaped(text) : text));

  visit(node: Node | undefined, scope: Scope): void {
    if (!node) return;
    const { type } = node;
    if (NAMES.has(type)) return this.name(node, scope);
    switch (type) {
      case 'variable_declarator':
        this.pattern(
          node.child('name'),
          scope,
          this.declarer(scope, node.parent!.type === 'variable_declaration'),
        );
        return this.visitAll(node, scope, 'name');
      case 'assignment_expression':
      case 'augmented_assignment_expression':
      case 'update_expression':
        return this.assignment(node, scope);
      case 'for_in_statement':
        return this.forIn(node, new Scope(node, scope));
      case 'catch_clause':
        return this.catch(node, new Scope(node, scope));
      case 'field_definition':
      case 'public_field_definition':
      case 'class_static_block':
        return this.visitAll(node, new Scope(node, scope, { isClosure: true }));
      case 'enum_declaration':
        return this.enum(node, scope);
      case 'index_signature':
      case 'required_parameter':
      case 'optional_parameter':
        // Here the name is a label in a type.
        return this.visitAll(node, scope, 'name');
      case 'type_identifier':
        return pinIfMisread(node, this.binder);
      case 'nested_type_identifier':
      case 'import_statement':
        return;
    }
    if (FUNCTIONS.has(type) || SIGNATURES.has(type)) this.function(node, scope);
    else if (CLASSES.has(type)) this.class(node, scope);
    else this.visitAll(node, BLOCK_SCOPES.has(type) ? new Scope(node, scope) : scope);
  }

  private visitAll(node: Node, scope: Scope, exceptField = ''): void {
    for (const child of node.children) if (child.field !== exceptField) this.visit(child, scope);
  }

  private name(node: Node, scope: Scope): void {
    const isMarkup = node.parent!.type.startsWith('jsx_') && node.parent!.type !== 'jsx_expression';
    if (!isMarkup || (node.field === 'name' && !/^[a-z]|-/.test(node.text)))
      this.note(this.binder.use(node, scope));
  }

  private note(reference: Reference): void {
    this.binder.pin(reference, reasonToKeep(reference));
  }

  /** Binds the names in a pattern, and reads its defaults and computed keys. */
  private pattern(node: Node | undefined, scope: Scope, bind: Bind): void {
    if (!node) return;
    if (NAMES.has(node.type)) return this.note(bind(node));
    switch (node.type) {
      case 'object_pattern':
      case 'array_pattern':
      case 'rest_pattern':
      case 'parenthesized_expression':
      case 'non_null_expression':
        return node.children.forEach((child) => this.pattern(child, scope, bind));
      case 'as_expression':
      case 'satisfies_expression':
        this.pattern(node.children[0], scope, bind);
        return this.visit(node.children[1], scope);
      case 'type_assertion':
      case 'binary_expression':
      case 'unary_expression':
      case 'await_expression':
        // TypeScript's grammar reads `a + b!++` as `(a + b)!++`, but only the last operand is assigned.
        for (const operand of node.children.slice(0, -1)) this.visit(operand, scope);
        return this.pattern(node.children.at(-1), scope, bind);
      case 'pair_pattern':
        return this.split(node, 'value', scope, bind);
      case 'assignment_pattern':
      case 'object_assignment_pattern':
        return this.split(node, 'left', scope, bind);
      case 'required_parameter':
      case 'optional_parameter':
        return this.split(node, 'pattern', scope, bind);
      default:
        return this.visit(node, scope);
    }
  }

  /** One field is a pattern, and the others are read. A decorator is evaluated outside the function. */
  private split(node: Node, patternField: string, scope: Scope, bind: Bind): void {
    for (const child of node.children) {
      if (child.field === patternField) this.pattern(child, scope, bind);
      else this.visit(child, child.type === 'decorator' ? scope.parent! : scope);
    }
  }

  private declarer(scope: Scope, isVar: boolean, role: Binding['role'] = 'local'): Bind {
    return (name) =>
      this.binder.declare(name, isVar ? this.hoistingScope(name, scope) : scope, role, undefined, scope);
  }

  private assigner(scope: Scope, access: Access): Bind {
    return (name) => this.binder.use(name, scope, access);
  }

  /** A `var` belongs to the function's body, unless it declares a parameter again. */
  private hoistingScope(node: Node, from: Scope): Scope {
    const name = this.binder.nameOf(node);
    let scope = from;
    for (; scope.parent && !scope.parent.traits.isClosure; scope = scope.parent) {
      if (scope.node.type === 'catch_clause' && scope.bindings.has(name)) {
        this.binder.pinAll(name, 'a `var` shares it with the parameter of a `catch`');
      }
    }
    return scope.parent?.bindings.has(name) ? scope.parent : scope;
  }

  private assignment(node: Node, scope: Scope): void {
    // TypeScript's grammar reads `using x = y` as an assignment.
    const access = node.type === 'assignment_expression' ? 'write' : 'update';
    const bind = node.has('using') ? this.declarer(scope, false) : this.assigner(scope, access);
    this.split(node, node.type === 'update_expression' ? 'argument' : 'left', scope, bind);
  }

  private forIn(loop: Node, scope: Scope): void {
    const declares = ['var', 'let', 'const', 'using'].some((keyword) => loop.has(keyword));
    this.split(
      loop,
      'left',
      scope,
      declares ? this.declarer(scope, loop.has('var')) : this.assigner(scope, 'write'),
    );
  }

  private catch(clause: Node, scope: Scope): void {
    this.split(clause, 'parameter', scope, this.declarer(scope, false));
  }

  private function(node: Node, enclosing: Scope): void {
    const outer = this.ownName(node, enclosing);
    const scope = new Scope(node, outer, { isClosure: true });
    const bind = this.declarer(scope, false, SIGNATURES.has(node.type) ? 'other' : 'parameter');
    for (const child of node.children) {
      if (child.field === 'parameter') this.pattern(child, scope, bind);
      else if (child.field === 'parameters')
        for (const parameter of child.children) this.pattern(parameter, scope, bind);
      else if (child.type === 'computed_property_name' || child.type === 'decorator')
        this.visit(child, enclosing);
      else if (child.field !== 'name') this.visit(child, scope);
    }
  }

  private class(node: Node, enclosing: Scope): void {
    this.visitAll(node, this.ownName(node, enclosing), 'name');
  }

  /** Declares the name of a function or class, and gives the scope that its inside starts from. */
  private ownName(node: Node, enclosing: Scope): Scope {
    const name = node.child('name');
    if (name?.type !== 'identifier' && name?.type !== 'type_identifier') return enclosing;
    const isDeclaration = node.type.endsWith('_declaration') || node.type === 'function_signature';
    const scope = isDeclaration ? enclosing : new Scope(node.parent!, enclosing);
    const reference = this.binder.declare(name, scope, isDeclaration ? 'local' : 'other');
    const reason = 'it is the name of a function or class';
    // Outside strict mode a function in a block is also assigned to a `var`, and it may replace a parameter.
    if (isDeclaration && !CLASSES.has(node.type)) this.binder.pinAll(reference.name, reason);
    else this.binder.pin(reference, reason);
    return scope;
  }

  private enum(node: Node, outer: Scope): void {
    this.binder.pin(this.binder.declare(node.child('name')!, outer, 'local'), 'it is the name of an enum');
    const scope = new Scope(node, outer);
    for (const member of node.child('body')!.children) {
      this.binder.declare(member.child('name') ?? member, scope, 'other');
      this.visit(member.child('value'), scope);
    }
  }
}

function unescaped(name: string): string {
  return name.replace(/\\u(?:\{(\w+)\}|(\w{4}))/g, (_, long?: string, short?: string) =>
    String.fromCodePoint(Math.min(parseInt(long ?? short!, 16) || 0, 0x10ffff)),
  );
}
