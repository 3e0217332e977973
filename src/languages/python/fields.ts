import { memo } from '../../core/memo.js';
import { resolutionOf, type FunctionAnalysis } from '../analysis.js';
import type { Field } from '../language.js';
import { byText, captures, fieldsAt, OPEN_FIELD } from '../members.js';
import type { ParsedFile } from '../parse.js';
import { doubt } from '../rewrite.js';

/** The attributes of `self` that the file assigns. Without types, every attribute of that name is taken for it. */
export function fields(fn: FunctionAnalysis): Field[] {
  const uses = fn
    .nodesOf(['attribute'])
    .filter((node) => node.child('object')!.text === 'self')
    .map((node) => node.child('attribute')!)
    .filter(({ text }) => assignedAttributes(fn.file).has(text));
  return fieldsAt(
    uses,
    () => doubt(OPEN_FIELD),
    (name) => attributes(fn.file).get(name)!,
  );
}

const assignedAttributes = memo(({ text, functions }: ParsedFile) => {
  const names = captures(text, /\bself\.(?!__\w+__)(\w+) *(?::[^=\n]+|[-+*/|])?=(?!=)/g);
  for (const { name } of functions) names.delete(name);
  return names;
});

const attributes = memo((file: ParsedFile) => {
  const { root } = file.syntax;
  const inClassBodies = resolutionOf(file, root).references.filter(
    ({ binding }) => binding?.role === 'other',
  );
  return byText([
    ...root.filter(({ field }) => field === 'attribute'),
    ...inClassBodies.map(({ node }) => node),
  ]);
});
