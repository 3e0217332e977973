import type { Span } from '../core/span.js';
import { append } from '../core/collections.js';
import { memo } from '../core/memo.js';
import type { Node } from './node.js';

/** Every use of a variable's name in some code, and the variable that it means. */
export interface Resolution {
  /** In source order. */
  readonly references: readonly Reference[];
  readonly bindings: readonly Binding[];
}

/** A declaration, a read, an assignment, or both a read and an assignment. */
export type Access = 'declare' | 'read' | 'write' | 'update';

export interface Reference {
  readonly node: Node;
  /** Spelled the way that the language compares names. */
  readonly name: string;
  readonly access: Access;
  readonly scope: Scope;
  /** Absent for a name that is declared outside the resolved code. */
  binding: Binding | undefined;
  /** Whether it is in a closure, which may run at any time, inside the variable's own function. */
  isCaptured: boolean;
}

export interface Binding {
  readonly name: string;
  /** `other` is a name that is no variable of a function, such as a class attribute or a label in a type. */
  readonly role: 'local' | 'parameter' | 'field' | 'other';
  readonly declaration: Node;
  readonly scope: Scope;
  /** Where in its scope the name holds, if not throughout. */
  readonly extents: readonly Span[] | undefined;
  /** In source order, declarations included. */
  readonly references: Reference[];
  /** Why the program depends on this very name. */
  pin: string | undefined;
  isCaptured: boolean;
  /** Whether anything but its first declaration gives it a value. */
  isReassigned: boolean;
}

export const variableNames = memo(
  ({ bindings }: Resolution) =>
    new Set(bindings.filter(({ role }) => role !== 'other').map(({ name }) => name)),
);

export interface ScopeTraits {
  /** Its code may run later than the code around it. */
  readonly isClosure?: boolean;
  /** The scopes inside it do not see its names. */
  readonly isPrivate?: boolean;
  /** Why a name used inside might not mean the outer variable that it seems to. */
  readonly obscures?: (name: string) => string | undefined;
}

export class Scope {
  readonly bindings = new Map<string, Binding[]>();
  /** Names that skip every enclosing function. */
  globals?: Set<string>;

  constructor(
    readonly node: Node,
    readonly parent?: Scope,
    readonly traits: ScopeTraits = {},
  ) {}

  /** The variable that `name` means at an offset, among those declared so far. */
  lookUp(name: string, at: number): Binding | undefined {
    return lookUp(this, name, at);
  }
}

function lookUp(from: Scope, name: string, at: number): Binding | undefined {
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    if (scope.traits.isPrivate && scope !== from) continue;
    if (scope.globals?.has(name)) return undefined;
    const binding = scope.bindings
      .get(name)
      ?.findLast(({ extents }) => !extents || extents.some(({ start, end }) => start <= at && at < end));
    if (binding) return binding;
  }
  return undefined;
}

/** Collects the declarations and uses that a language's walk reports, then matches them up. */
export class Binder {
  private readonly references: Reference[] = [];
  private readonly bindings: Binding[] = [];
  private readonly pinnedUses = new Map<Reference, string>();
  private readonly pinnedNames = new Map<string, string>();

  constructor(readonly nameOf: (node: Node) => string) {}

  /** `from` is the scope of the code that makes the declaration, where that is not the variable's. */
  declare(
    node: Node,
    scope: Scope,
    role: Binding['role'],
    extents?: readonly Span[],
    from = scope,
  ): Reference {
    const reference = this.use(node, from, 'declare');
    reference.binding = this.reserve(node, scope, role, extents);
    return reference;
  }

  /** Gives a scope a variable. Without extents, one that it has of the same name is the same variable. */
  reserve(declaration: Node, scope: Scope, role: Binding['role'], extents?: readonly Span[]): Binding {
    const name = this.nameOf(declaration);
    const existing = extents ? undefined : scope.bindings.get(name)?.[0];
    if (existing) return existing;
    const binding: Binding = {
      name,
      role,
      declaration,
      scope,
      extents,
      references: [],
      pin: undefined,
      isCaptured: false,
      isReassigned: false,
    };
    append(scope.bindings, name, binding);
    this.bindings.push(binding);
    return binding;
  }

  use(node: Node, scope: Scope, access: Access = 'read'): Reference {
    const reference = { node, name: this.nameOf(node), access, scope, binding: undefined, isCaptured: false };
    this.references.push(reference);
    return reference;
  }

  /** Keeps the name of whichever variable the reference turns out to mean. */
  pin(reference: Reference, reason: string | undefined): void {
    if (reason !== undefined) this.pinnedUses.set(reference, reason);
  }

  /** Keeps the name of every variable so called. */
  pinAll(name: string, reason: string): void {
    this.pinnedNames.set(name, reason);
  }

  finish(): Resolution {
    const references = this.references.sort((a, b) => a.node.start - b.node.start);
    for (const reference of references) {
      reference.binding ??= reference.scope.lookUp(reference.name, reference.node.start);
      if (reference.binding) attach(reference, reference.binding);
    }
    for (const [{ binding }, reason] of this.pinnedUses) if (binding) binding.pin ??= reason;
    for (const binding of this.bindings) binding.pin ??= this.pinnedNames.get(binding.name);
    return { references, bindings: this.bindings };
  }
}

function attach(reference: Reference, binding: Binding): void {
  binding.references.push(reference);
  for (let scope = reference.scope; scope !== binding.scope; scope = scope.parent!) {
    if (scope.traits.isClosure) reference.isCaptured = binding.isCaptured = true;
    binding.pin ??= scope.traits.obscures?.(binding.name);
  }
  if (reference.access !== 'read' && reference.node !== binding.declaration) binding.isReassigned = true;
}
