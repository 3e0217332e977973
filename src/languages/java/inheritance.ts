// Inside an inner class, a field that it inherits hides the enclosing method's variable of the same name.
import { memo } from '../../core/memo.js';
import type { FunctionAnalysis } from '../analysis.js';
import { setOf } from '../../core/collections.js';
import type { Node, NodeSource } from '../node.js';
import { fieldNames, redefinedTypes } from './classes.js';
import { unescaped } from './escapes.js';

const TYPE_BODIES = ['class_body', 'interface_body', 'enum_body', 'annotation_type_body'];
export const TYPE_DECLARATION = /^(class|record|enum|interface)_declaration$/;

const FIELDLESS =
  setOf(`Object Runnable Callable Comparator Comparable Iterator Iterable Closeable AutoCloseable Cloneable
  Serializable CharSequence Throwable Error Exception RuntimeException IllegalArgumentException
  IllegalStateException ThreadLocal AbstractMap HashMap LinkedHashMap TreeMap AbstractSet HashSet TreeSet
  Supplier Consumer Function Predicate UnaryOperator BinaryOperator BiFunction BiConsumer BiPredicate
  BooleanSupplier IntSupplier IntConsumer IntFunction IntPredicate IntUnaryOperator IntBinaryOperator
  LongSupplier DoubleSupplier ToIntFunction`);

/** The fields that a subclass of a standard type can see. */
const STANDARD_FIELDS = new Map<string, readonly string[]>([
  ...Array.from(FIELDLESS, (name) => [name, []] as const),
  ...['AbstractList', 'ArrayList', 'LinkedList'].map((name) => [name, ['modCount']] as const),
  ['Thread', ['MIN_PRIORITY', 'NORM_PRIORITY', 'MAX_PRIORITY']],
]);

/** Why a variable that is used inside a type's body must keep its name, if it must. */
export function reasonToKeepCaptured(body: Node, name: string): string | undefined {
  const inherited = inheritedFields(body);
  if (!inherited) return 'an inner class that uses it may inherit a field of the old or the new name';
  if (inherited.includes(name)) return 'an inner class that uses it may inherit a field of the same name';
  return readsFieldNames(body.source)
    ? 'an inner class keeps it in a field, whose name the file may read'
    : undefined;
}

/** The known fields that the classes anywhere inside a function inherit. */
export function fieldsInheritedIn(fn: FunctionAnalysis): string[] {
  const bodies = fn.node.filter(({ type }) => TYPE_BODIES.includes(type));
  return bodies.flatMap((body) => inheritedFields(body) ?? []);
}

const readsFieldNames = memo(({ text }: NodeSource) => /getDeclaredField|ObjectOutputStream/.test(text));

const inheritedFields = memo((body: Node) => fieldsAbove(body.parent!, new Set()));

/** Undefined when a supertype is neither in the file nor a standard one that is known. */
function fieldsAbove(owner: Node, seen: Set<Node>): string[] | undefined {
  // In `outer.new Inner() {}`, the type is a member of whatever `outer` is.
  if (owner.type === 'object_creation_expression' && !owner.text.startsWith('new')) return undefined;
  const fields = supertypesOf(owner).map((type) => fieldsOf(type, seen));
  return fields.every((names) => names !== undefined) ? fields.flat() : undefined;
}

function fieldsOf(type: Node, seen: Set<Node>): readonly string[] | undefined {
  const name = type.type === 'generic_type' ? type.children[0]!.text : type.text;
  const declaration = declarationOf(name, type);
  if (!declaration) {
    const isStandard = name.startsWith('java.') || !redefinedTypes(type.source).has(name);
    return isStandard ? STANDARD_FIELDS.get(name.replace(/^java\.([a-z]+\.)+/, '')) : undefined;
  }
  if (seen.has(declaration)) return [];
  const own = fieldNames(declaration.child('body')!).map(({ text }) => unescaped(text));
  return fieldsAbove(declaration, seen.add(declaration))?.concat(own);
}

function supertypesOf(owner: Node): Node[] {
  return owner.children.flatMap((child) => {
    if (child.field === 'type') return [child];
    if (child.type === 'superclass') return child.children;
    return child.type.endsWith('_interfaces') ? child.children[0]!.children : [];
  });
}

/** The nearest type of a name that is in scope at a use. A local one is in scope only from its own start. */
function declarationOf(name: string, use: Node): Node | undefined {
  for (let scope = use.parent; scope; scope = scope.parent) {
    const declaration = typesIn(scope).get(name);
    const isLocal = /block|^constructor_body$/.test(scope.type);
    if (declaration && (!isLocal || declaration.start < use.start)) return declaration;
  }
  return undefined;
}

const typesIn = memo(({ children }: Node) => {
  const declarations = children.filter(({ type }) => TYPE_DECLARATION.test(type));
  return new Map(declarations.map((node) => [node.child('name')!.text, node]));
});
