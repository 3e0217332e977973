import { memo } from '../../core/memo.js';
import { resolutionOf, type FunctionAnalysis } from '../analysis.js';
import type { Field } from '../language.js';
import { byText, fieldsAt, OPEN_FIELD } from '../members.js';
import type { Node } from '../node.js';
import type { ParsedFile } from '../parse.js';
import { doubt } from '../rewrite.js';
import { fieldNames } from './classes.js';

/** The fields of the method's own class. Without types, every field of that name in the file is taken for it. */
export function fields(fn: FunctionAnalysis): Field[] {
  const declared = declaredIn(fn.node.parent!);
  const bare = fn.referencesIn(fn.node).filter(({ binding }) => !binding || binding.role === 'field');
  const qualified = fn.nodesOf(['field_access']).filter((access) => access.child('object')?.type === 'this');
  const uses = [...bare.map(({ node }) => node), ...qualified.map((access) => access.child('field')!)];
  return fieldsAt(
    uses.filter(({ text }) => declared.has(text)).sort((a, b) => a.start - b.start),
    () => doubt(OPEN_FIELD),
    (name) => fieldTokens(fn.file).get(name)!,
  );
}

/** Arrays have a `length` too. */
const declaredIn = memo((body: Node) => {
  const names = fieldNames(body).filter(({ parent }) => parent!.type !== 'enum_constant');
  return new Set(names.map(({ text }) => text).filter((name) => name !== 'length'));
});

const fieldTokens = memo((file: ParsedFile) => {
  const { root } = file.syntax;
  const bare = resolutionOf(file, root).references.filter(
    ({ binding }) => !binding || binding.role === 'field',
  );
  return byText([
    ...bare.map(({ node }) => node),
    ...root.filter((node) => node.isIn('field_access', 'field')),
  ]);
});
