import { setOf } from '../../core/collections.js';
import type { Node } from '../node.js';
import { Binder, Scope, type Reference, type Resolution } from '../scopes.js';

const COMPREHENSIONS = setOf(
  'list_comprehension set_comprehension dictionary_comprehension generator_expression',
);
const TARGET_GROUPS = setOf(`pattern_list tuple_pattern list_pattern list_splat_pattern list_splat tuple list
  expression_list parenthesized_expression as_pattern_target`);

export function resolve(node: Node): Resolution {
  return new Resolver().run(node);
}

/** The names that a module's own statements bind. Functions are not read, as most have not been copied yet. */
export function moduleNames(root: Node): Set<string> {
  const names = new Set<string>();
  const { bindings } = new Resolver(({ text }) =>
    names.add(/(?:def|class)\s+(\w+)/.exec(text)?.[1] ?? ''),
  ).run(root);
  for (const { scope, name } of bindings) if (!scope.parent) names.add(name);
  return names;
}

class Resolver {
  private readonly binder = new Binder(({ text }) => (/[^\w]/.test(text) ? text.normalize('NFKC') : text));
  /** For each scope, the names that it declares global or nonlocal. */
  private readonly outerNames = new Map<Scope, Set<string>>();
  /** Set while inside code whose own text the program can see. */
  private quoted: string | undefined;

  /** `skip` is given each definition of a function or class, in place of resolving it. */
  constructor(private readonly skip?: (definition: Node) => void) {}

  run(node: Node): Resolution {
    this.visit(node, new Scope(node));
    return this.binder.finish();
  }

  private visit(node: Node | undefined, scope: Scope): void {
    switch (node?.type) {
      case undefined:
        return;
      case 'identifier':
        if (node.isIn('except_clause', 'alias')) return this.bind(node, scope);
        return this.note(this.binder.use(node, scope));
      case 'attribute':
      case 'member_type':
        return this.visit(node.children[0], scope);
      case 'keyword_argument':
        return this.visit(node.child('value'), scope);
      case 'assignment':
      case 'for_statement':
        for (const child of node.children) {
          if (child.field === 'left') this.target(child, scope);
          else this.visit(child, scope);
        }
        return;
      case 'augmented_assignment':
        return this.augmented(node, scope);
      case 'named_expression':
        // In `f"{x:=5}"`, `=5` is a format.
        if (node.field === 'expression') return this.visitAll(node, scope);
        this.bind(node.child('name')!, scope, enclosingFunction(scope));
        return this.visit(node.child('value'), scope);
      case 'as_pattern_target':
      case 'delete_statement':
        return node.children.forEach((child) => this.target(child, scope));
      case 'lambda':
        return this.function(node, scope);
      case 'function_definition':
        return this.skip ? this.skip(node) : this.function(node, scope);
      case 'class_definition':
        return this.skip ? this.skip(node) : this.class(node, scope);
      case 'global_statement':
      case 'nonlocal_statement':
        return this.outerDeclaration(node, scope);
      case 'import_statement':
      case 'import_from_statement':
        return node.childrenIn('name').forEach((name) => this.import(name, scope));
      case 'future_import_statement':
        return;
      case 'case_pattern':
        return this.pattern(node, scope);
      case 'type':
        return this.quoting(
          node,
          scope,
          isMisreadType(node) ? this.quoted : 'an annotation may keep its name as text',
        );
      case 'string':
        return this.quoting(
          node,
          scope,
          /^r?t/i.test(node.text) ? 'a template string keeps its name as text' : this.quoted,
        );
      case 'interpolation':
      case 'format_expression':
        return this.quoting(
          node,
          scope,
          node.has('=') ? 'an f-string prints its name with `=`' : this.quoted,
        );
      case 'type_alias_statement':
      case 'print_statement':
      case 'exec_statement':
        // The grammar also reads `type(x).y = 1` and `print >> x` this way.
        this.binder.pinAll(node.tokens[0]!, 'the parser reads it as a keyword in one place');
        return this.visitAll(node, scope);
      default:
        if (COMPREHENSIONS.has(node!.type)) this.comprehension(node!, scope);
        else this.visitAll(node!, scope);
    }
  }

  private visitAll(node: Node, scope: Scope): void {
    for (const child of node.children) this.visit(child, scope);
  }

  private quoting(node: Node, scope: Scope, reason: string | undefined): void {
    const before = this.quoted;
    this.quoted = reason;
    this.visitAll(node, scope);
    this.quoted = before;
  }

  private note(reference: Reference, pin = this.quoted): void {
    this.binder.pin(reference, pin);
    if (reference.name.includes('__')) this.noteMangling(reference);
  }

  /** Inside class `C`, `__x` means `_C__x`. */
  private noteMangling({ name, scope }: Reference): void {
    const privateName = /^(?:_[^_]\w*?)?(__\w+)(?<!__)$/.exec(name)?.[1];
    if (privateName === undefined || (privateName === name && !isInClass(scope))) return;
    for (const spelling of [name, privateName]) this.binder.pinAll(spelling, 'a class may mangle its name');
  }

  /** An assignment makes a name local, unless the scope has said otherwise. */
  private bind(name: Node, from: Scope, scope = from, pin = this.quoted): void {
    const isOuter = this.outerNames.get(scope)?.has(this.binder.nameOf(name));
    const role = scope.traits.isPrivate ? 'other' : 'local';
    this.note(
      isOuter
        ? this.binder.use(name, from, 'write')
        : this.binder.declare(name, scope, role, undefined, from),
      pin,
    );
  }

  private target(node: Node, scope: Scope): void {
    if (node.type === 'identifier') this.bind(node, scope);
    else if (TARGET_GROUPS.has(node.type)) for (const child of node.children) this.target(child, scope);
    else this.visit(node, scope);
  }

  private augmented(node: Node, scope: Scope): void {
    let left = node.child('left')!;
    while (TARGET_GROUPS.has(left.type) && left.children[0]) left = left.children[0];
    if (left.type !== 'identifier') return this.visitAll(node, scope);
    if (!this.outerNames.get(scope)?.has(this.binder.nameOf(left)))
      this.binder.reserve(left, scope, scope.traits.isPrivate ? 'other' : 'local');
    this.note(this.binder.use(left, scope, 'update'));
    this.visit(node.child('right'), scope);
  }

  private function(node: Node, outer: Scope): void {
    const name = node.child('name');
    if (name) this.bind(name, outer, outer, 'it is the name of a function');
    const scope = new Scope(node, outer, { isClosure: true });
    for (const parameter of node.child('parameters')?.children ?? []) {
      const declared = parameterName(parameter);
      if (declared) this.note(this.binder.declare(declared, scope, 'parameter'));
      this.visit(parameter.child('type'), outer);
      this.visit(parameter.child('value'), outer);
    }
    this.visit(node.child('type_parameters'), outer);
    this.visit(node.child('return_type'), outer);
    this.visit(node.child('body'), scope);
  }

  private class(node: Node, outer: Scope): void {
    this.bind(node.child('name')!, outer, outer, 'it is the name of a class');
    this.visit(node.child('type_parameters'), outer);
    this.visit(node.child('superclasses'), outer);
    this.visit(node.child('body'), new Scope(node, outer, { isClosure: true, isPrivate: true }));
  }

  /** Only the first iterable is evaluated outside the comprehension's own scope. */
  private comprehension(node: Node, outer: Scope): void {
    const scope = new Scope(node, outer, { isClosure: node.type === 'generator_expression' });
    const first = node.childOfType('for_in_clause');
    for (const clause of node.children) {
      if (clause.type !== 'for_in_clause') this.visit(clause, scope);
      else {
        this.target(clause.child('left')!, scope);
        for (const iterable of clause.childrenIn('right'))
          this.visit(iterable, clause === first ? outer : scope);
      }
    }
  }

  private outerDeclaration(node: Node, scope: Scope): void {
    const names = this.outerNames.get(scope) ?? new Set();
    this.outerNames.set(scope, names);
    for (const child of node.children) {
      const reference = this.binder.use(child, scope);
      this.note(reference);
      names.add(reference.name);
      if (node.type === 'global_statement') (scope.globals ??= new Set()).add(reference.name);
    }
  }

  private import(imported: Node, scope: Scope): void {
    const alias = imported.child('alias');
    if (alias) this.bind(alias, scope);
    else this.bind(imported.children[0]!, scope, scope, 'it is also the name of what is imported');
  }

  private pattern(node: Node, scope: Scope): void {
    if (node.type === 'identifier') return this.bind(node, scope);
    if (node.type === 'dotted_name' && (node.children.length > 1 || node.parent!.type === 'class_pattern')) {
      return this.visit(node.children[0], scope);
    }
    for (const child of node.children.slice(node.type === 'keyword_pattern' ? 1 : 0))
      this.pattern(child, scope);
  }
}

function isMisreadType(node: Node): boolean {
  const alias = node.closest(({ type }) => type === 'type_alias_statement');
  return alias !== undefined && /^type\s*[([]/.test(alias.text);
}

function isInClass({ traits, parent }: Scope): boolean {
  return traits.isPrivate === true || (parent !== undefined && isInClass(parent));
}

/** `:=` binds outside any comprehensions. */
function enclosingFunction(scope: Scope): Scope {
  return COMPREHENSIONS.has(scope.node.type) ? enclosingFunction(scope.parent!) : scope;
}

/** Undefined for the markers `/` and `*`. */
function parameterName(parameter: Node): Node | undefined {
  if (parameter.type === 'identifier') return parameter;
  const inner = parameter.children[0];
  return inner && parameterName(inner);
}
