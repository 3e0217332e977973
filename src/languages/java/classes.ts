import { memo } from '../../core/memo.js';
import { setOf } from '../collections.js';
import { captures } from '../members.js';
import type { Node, NodeSource } from '../node.js';

/** Supertypes that are known to have no fields. */
const FIELDLESS =
  setOf(`Object Runnable Callable Comparator Comparable Iterator Iterable Supplier Consumer Function
  Predicate BiFunction BiConsumer Closeable AutoCloseable`);

/** The names of the fields and enum constants that a type's body declares. */
export function fieldNames(body: Node): Node[] {
  return body.children.flatMap((member) => {
    if (member.type === 'enum_body_declarations') return fieldNames(member);
    if (member.type === 'enum_constant') return [member.child('name')!];
    if (member.type !== 'field_declaration' && member.type !== 'constant_declaration') return [];
    return member.childrenIn('declarator').map((declarator) => declarator.child('name')!);
  });
}

/** Why the variables that an inner class captures must keep their names, if they must. */
export function reasonToKeepCaptured(owner: Node): string | undefined {
  if (mayInheritFields(owner))
    return 'an inner class that uses it may inherit a field of the old or the new name';
  return readsFieldNames(owner.source)
    ? 'an inner class keeps it in a field, whose name the file may read'
    : undefined;
}

const readsFieldNames = memo(({ text }: NodeSource) => /getDeclaredField|ObjectOutputStream/.test(text));

function mayInheritFields(owner: Node): boolean {
  const supertypes = owner.children.filter(
    ({ field, type }) => /^(type|superclass|interfaces)$/.test(field ?? '') || type === 'extends_interfaces',
  );
  return supertypes.some(({ text }) => {
    const name = /^(?:extends|implements)?\s*(\w+)(?:<[^<>]*(?:<[^<>]*>[^<>]*)*>)?$/.exec(text)?.[1];
    return !name || !FIELDLESS.has(name) || redefinedTypes(owner.source).has(name);
  });
}

/** The types that a file declares, or imports from outside the standard library. */
export const redefinedTypes = memo(({ text }: NodeSource) =>
  captures(text, /\b(?:(?:class|interface|enum|record)\s+|import\s+(?!java\.)[\w.]+\.(?=\w+;))(\w+)/g),
);
