import { memo } from '../../core/memo.js';
import { captures } from '../members.js';
import type { Node, NodeSource } from '../node.js';

/** The names of the fields and enum constants that a type's body declares. */
export function fieldNames(body: Node): Node[] {
  return body.children.flatMap((member) => {
    if (member.type === 'enum_body_declarations') return fieldNames(member);
    if (member.type === 'enum_constant') return [member.child('name')!];
    if (member.type !== 'field_declaration' && member.type !== 'constant_declaration') return [];
    return member.childrenIn('declarator').map((declarator) => declarator.child('name')!);
  });
}

/** The types that a file declares, or imports from outside the standard library. */
export const redefinedTypes = memo(({ text }: NodeSource) =>
  captures(text, /\b(?:(?:class|interface|enum|record)\s+|import\s+(?!java\.)[\w.]+\.(?=\w+;))(\w+)/g),
);
