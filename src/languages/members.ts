// What the languages' fields and their uses have in common.
import type { Span } from '../core/span.js';
import { groupBy } from '../core/collections.js';
import type { Field } from './language.js';
import type { Node } from './node.js';
import type { Objection } from './rewrite.js';

/** One field for each name among a function's uses. */
export function fieldsAt(
  uses: readonly Node[],
  objection: (name: string) => Objection | undefined,
  occurrences: (name: string) => readonly Span[],
): Field[] {
  return Array.from(byText(uses), ([name, [use]]) => ({
    name,
    use: use!,
    objection: objection(name),
    occurrences: () => occurrences(name),
  }));
}

export function byText(nodes: readonly Node[]): Map<string, Node[]> {
  return groupBy(nodes, (node) => node.text);
}

/** What the first group of a global pattern matches anywhere in a text. */
export function captures(text: string, pattern: RegExp): Set<string> {
  return new Set(Array.from(text.matchAll(pattern), (match) => match[1]!));
}

/** The outermost of a chain such as `a.b[c].d` that starts with `use`. */
export function endOfChain(use: Node, linkTypes: ReadonlySet<string>): Node {
  let node = use;
  while (linkTypes.has(node.parent!.type) && node.parent!.children[0] === node) node = node.parent!;
  return node;
}

export const OPEN_FIELD = 'code in other files, or reflection, may use the field by its name';
