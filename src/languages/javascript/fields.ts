import { memo } from '../../core/memo.js';
import type { FunctionAnalysis } from '../analysis.js';
import type { Field } from '../language.js';
import { byText, captures, fieldsAt, OPEN_FIELD } from '../members.js';
import type { Node } from '../node.js';
import type { ParsedFile } from '../parse.js';
import { between, doubt, refuse, type Objection } from '../rewrite.js';
import { isAnonymousDefinition } from './pins.js';

/** A `#private` name is the file's own. For a property of `this`, every property of that name is taken for it. */
export function fields(fn: FunctionAnalysis): Field[] {
  const { file } = fn;
  const properties = fn
    .nodesOf(['member_expression'])
    .filter((node) => node.child('object')?.type === 'this')
    .map((node) => node.child('property')!)
    .filter(({ text }) => assignedProperties(file).has(text));
  // A method's own name is no use of a field.
  const privateNames = fn.nodesOf(['private_property_identifier']).filter(({ parent }) => parent !== fn.node);
  return [
    ...fieldsAt(
      privateNames,
      (name) => privateObjection(name, file),
      (name) =>
        members(file)
          .get(name)!
          .map(({ start, end }) => between(start + 1, end)),
    ),
    ...fieldsAt(
      properties,
      () => doubt(OPEN_FIELD),
      (name) => members(file).get(name)!,
    ),
  ];
}

const assignedProperties = memo(({ text, functions }: ParsedFile) => {
  const names = captures(text, /\bthis\.([\w$]+) *[-+*/|]?=(?!=)/g);
  for (const { name } of functions) names.delete(name);
  for (const name of captures(text, /[(,]\s*(?:(?:private|protected|public|readonly)\s+)+([\w$]+)/g))
    names.delete(name);
  return names;
});

const members = memo(({ syntax }: ParsedFile) => byText(syntax.root.filter(isMemberName)));

function isMemberName({ type, field, parent }: Node): boolean {
  if (type === 'private_property_identifier') return true;
  return (
    type === 'property_identifier' && (field === 'property' || parent!.type === 'public_field_definition')
  );
}

/** What would notice a private name's spelling, besides the name's own uses. */
const spellingReader = memo(({ text }: ParsedFile) => /\beval\s*[(/]|#[\w$]*\\u/.test(text));

const decoratesMembers = memo(({ syntax }: ParsedFile) =>
  syntax.root.some(({ type }) => type === 'decorator'),
);

const functionMembers = memo((file: ParsedFile) => {
  const holdsFunction = ({ parent }: Node) =>
    parent!.type === 'method_definition' || isAnonymousDefinition(parent!.child('value'));
  const names = [...members(file)].filter(([, nodes]) => nodes.some(holdsFunction));
  return new Set(names.map(([name]) => name));
});

function privateObjection(name: string, file: ParsedFile): Objection | undefined {
  if (file.errorLine !== undefined)
    return refuse(`a use may hide in the syntax error at line ${file.errorLine}`);
  if (spellingReader(file)) return refuse('`eval` or an escape may use it by its name');
  if (functionMembers(file).has(name)) return refuse('a function takes its name from it');
  return decoratesMembers(file) ? doubt('a decorator may read its name') : undefined;
}
