import type { Span } from '../../core/span.js';
import { pinIfMisread } from '../c-family/generics.js';
import { setOf } from '../../core/collections.js';
import type { Node } from '../node.js';
import { between } from '../rewrite.js';
import { Binder, Scope, type Binding, type Resolution } from '../scopes.js';
import { fieldNames } from './classes.js';
import { unescaped } from './escapes.js';
import { reasonToKeepCaptured } from './inheritance.js';
import { patternScope } from './patterns.js';

const BLOCK_SCOPES = setOf(
  'block constructor_body switch_block for_statement enhanced_for_statement catch_clause try_with_resources_statement',
);
/** An identifier directly inside one of these is not a variable. */
const NO_VARIABLES = setOf(`labeled_statement break_statement continue_statement marker_annotation annotation
  scoped_identifier record_pattern package_declaration import_declaration`);

export function resolve(node: Node): Resolution {
  const resolver = new Resolver();
  resolver.visit(node, new Scope(node));
  return resolver.binder.finish();
}

class Resolver {
  readonly binder = new Binder((node) => unescaped(node.text));

  visit(node: Node, scope: Scope): void {
    switch (node.type) {
      case 'identifier':
        return this.identifier(node, scope);
      case 'type_identifier':
        if (isMisreadVariable(node)) this.binder.use(node, scope);
        return pinIfMisread(node, this.binder);
      case 'method_declaration':
      case 'constructor_declaration':
      case 'compact_constructor_declaration':
      case 'lambda_expression':
        return this.visitAll(node, new Scope(node, scope, { isClosure: true }));
      case 'class_body':
      case 'interface_body':
      case 'enum_body':
      case 'annotation_type_body':
        return this.typeBody(node, scope);
      case 'record_declaration':
        return this.visitAll(node, new Scope(node, scope));
      default:
        this.visitAll(node, BLOCK_SCOPES.has(node.type) ? new Scope(node, scope) : scope);
    }
  }

  private visitAll(node: Node, scope: Scope): void {
    for (const child of node.children) this.visit(child, scope);
  }

  /** Fields are in scope throughout, so they are declared first. */
  private typeBody(body: Node, outer: Scope): void {
    const scope = new Scope(body, outer, {
      isClosure: true,
      obscures: (name) => reasonToKeepCaptured(body, name),
    });
    for (const name of fieldNames(body)) this.binder.declare(name, scope, 'field');
    this.visitAll(body, scope);
  }

  private identifier(node: Node, scope: Scope): void {
    const parent = node.parent!;
    const declare = (role: Binding['role'], extent?: Span) =>
      void this.binder.declare(node, scope, role, extent && [extent]);
    const isName = node.field === 'name';
    switch (parent.type) {
      case 'variable_declarator':
        if (!isName) break;
        if (parent.parent!.type === 'spread_parameter') return declare('parameter');
        return parent.parent!.type === 'local_variable_declaration'
          ? declare('local', between(node.start, scope.node.end))
          : undefined;
      case 'formal_parameter':
        return declare(scope.node.type === 'record_declaration' ? 'other' : 'parameter');
      case 'inferred_parameters':
        return declare('parameter');
      case 'lambda_expression':
        if (node.field === 'parameters') return declare('parameter');
        break;
      case 'catch_formal_parameter':
        return declare('local');
      case 'enhanced_for_statement':
        if (isName) return declare('local', parent.child('body') ?? node);
        break;
      case 'resource':
        if (isName) return declare('local', between(node.start, scope.node.child('body')!.end));
        break;
      case 'instanceof_expression':
        if (isName) return this.patternVariable(node, scope);
        break;
      case 'type_pattern':
      case 'record_pattern_component':
        return this.patternVariable(node, scope);
      case 'switch_label':
        return this.caseLabel(node, scope);
    }
    if (isVariableUse(node)) this.binder.use(node, scope, accessAt(node));
  }

  private patternVariable(node: Node, scope: Scope): void {
    const { extents, isExact } = patternScope(node);
    const { name } = this.binder.declare(node, scope, 'local', extents);
    if (!isExact)
      this.binder.pinAll(
        name,
        'where a pattern variable of this name is in scope depends on the flow of control',
      );
  }

  /** A label names a constant of an enum, unless it names a constant variable. Only types could tell. */
  private caseLabel(node: Node, scope: Scope): void {
    const binding = scope.lookUp(this.binder.nameOf(node), node.start);
    if (binding?.role === 'field' || (binding && isFinalWithValue(binding))) {
      this.binder.pin(this.binder.use(node, scope), 'a case label may mean it or a constant of an enum');
    }
  }
}

/** Such a variable may be a compile-time constant. */
export function isFinalWithValue({ declaration }: Binding): boolean {
  const declarator = declaration.parent!;
  return (
    declarator.type === 'variable_declarator' &&
    declarator.parent!.childOfType('modifiers')?.has('final') === true
  );
}

function isVariableUse({ field, parent, start }: Node): boolean {
  if (field === 'name' || field === 'field' || field === 'key' || NO_VARIABLES.has(parent!.type))
    return false;
  if (parent!.type === 'method_reference') return start === parent!.start;
  // The `A` of `A.this` and of `A.super.f()` is a type, but the `a` of `a.super()` is a variable.
  if (parent!.type === 'explicit_constructor_invocation') return true;
  return field !== 'object' || !/^(this|super)$/.test(parent!.children[1]?.type ?? '');
}

function accessAt(node: Node): 'read' | 'write' | 'update' {
  const parent = node.parent!;
  if (parent.type === 'parenthesized_expression') return accessAt(parent);
  if (parent.type === 'update_expression') return 'update';
  if (!node.isIn('assignment_expression', 'left')) return 'read';
  return parent.has('=') ? 'write' : 'update';
}

/** The grammar may take `(a) - b` for a cast, and the `a.b` of `a.b::c` for a type. */
function isMisreadVariable(node: Node): boolean {
  let type = node;
  while (type.parent!.type === 'scoped_type_identifier' && type.parent!.start === node.start)
    type = type.parent!;
  const parent = type.parent!;
  if (parent.type === 'method_reference') return !parent.has('new');
  return parent.type === 'cast_expression' && /^[-+]/.test(parent.child('value')!.text);
}
