import { memo } from '../../core/memo.js';
import type { FunctionAnalysis } from '../analysis.js';
import { camelCase } from '../c-family/style.js';
import { setOf } from '../../core/collections.js';
import type { NameRules } from '../language.js';
import type { Node } from '../node.js';
import type { ParsedFile } from '../parse.js';
import { code, doubt, refuse, WORD, type Code, type Objection } from '../rewrite.js';
import type { Binding } from '../scopes.js';
import { fields } from './fields.js';
import { fieldsInheritedIn } from './inheritance.js';
import { resolve } from './resolve.js';

const RESERVED =
  setOf(`abstract assert boolean break byte case catch char class const continue default do double
  else enum extends final finally float for goto if implements import instanceof int interface long native new
  package private protected public return short static strictfp super switch synchronized this throw throws
  transient try void volatile while true false null
  _ var yield record sealed permits when open module with exports System`);

/** Annotations that are known not to care what a parameter is called. */
const PLAIN_ANNOTATION =
  /^@([\w.]+\.)?(Override|Deprecated|SuppressWarnings|SafeVarargs|Nullable|No[nt][Nn]ull|CheckForNull|CanIgnoreReturnValue)\b/;

export const names: NameRules = {
  isReserved: (word) => RESERVED.has(word),
  unseenNames: fieldsInheritedIn,
  spell: camelCase,
  resolve,
  reflection: () => undefined,
  renameObjection: (variable, fn) =>
    variable.role === 'parameter' ? parameterObjection(variable, fn) : undefined,
  alias,
  fields,
};

function parameterObjection({ declaration, scope }: Binding, fn: FunctionAnalysis): Objection | undefined {
  const owner = scope.node;
  if (owner.type === 'lambda_expression') return undefined;
  if (isCanonicalConstructor(owner))
    return refuse("a record's canonical constructor must use its components' names");
  if ([owner, parameterOf(declaration)].some(hasTellingAnnotation))
    return doubt('an annotation may bind it by its name');
  return readsParameterNames(fn.file) ? doubt('the file may read parameter names by reflection') : undefined;
}

const readsParameterNames = memo(
  ({ text }: ParsedFile) => text.includes('.getParameters()') && text.includes('java.lang.reflect'),
);

function hasTellingAnnotation(node: Node): boolean {
  return node.childOfType('modifiers')?.children.some(({ text }) => !PLAIN_ANNOTATION.test(text)) ?? false;
}

function isCanonicalConstructor(method: Node): boolean {
  const record = method.parent!.parent!;
  if (method.type !== 'constructor_declaration' || record.type !== 'record_declaration') return false;
  const namesOf = (node: Node) =>
    node
      .child('parameters')!
      .children.map(({ text }) => /([^\s.\]>]+)[\s[\]]*$/.exec(text)?.[1])
      .join();
  return namesOf(method) === namesOf(record);
}

function parameterOf(name: Node): Node {
  return name.parent!.type === 'variable_declarator' ? name.parent!.parent! : name.parent!;
}

/** The type is written out, as `var` needs Java 10. */
function alias({ declaration }: Binding): Code {
  const parameter = parameterOf(declaration);
  const type = parameter.children.find((child) => child.type !== 'modifiers')!;
  const dimensions =
    parameter.type === 'spread_parameter' ? '[]' : (parameter.child('dimensions')?.text ?? '');
  const isFinal = parameter.childOfType('modifiers')?.has('final');
  return code`${isFinal ? 'final ' : ''}${type.text.replaceAll('\r', '')}${dimensions} ${WORD} = ${declaration.text};`;
}
