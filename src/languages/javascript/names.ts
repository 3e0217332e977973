import { memo } from '../../core/memo.js';
import type { FunctionAnalysis } from '../analysis.js';
import { camelCase } from '../c-family/style.js';
import { setOf } from '../../core/collections.js';
import type { NameRules } from '../language.js';
import type { Node } from '../node.js';
import type { ParsedFile } from '../parse.js';
import { code, refuse, WORD, type Objection } from '../rewrite.js';
import type { Binding } from '../scopes.js';
import { fields } from './fields.js';
import { isTiedToArguments } from './inert.js';
import { WRAPPERS } from './pins.js';
import { resolve } from './resolve.js';
import { isHoisted } from './statements.js';

/** JSX compiles to calls of one of these, whichever is in scope. */
const JSX_FACTORIES = setOf('React h jsx Fragment createElement');

const RESERVED =
  setOf(`await break case catch class const continue debugger default delete do else enum export
  extends false finally for function if implements import in instanceof interface let new null package private
  protected public return static super switch this throw true try typeof var void while with yield
  arguments eval undefined NaN Infinity console require exports module constructor __proto__
  abstract accessor any as asserts async boolean declare get global infer is keyof namespace never number object
  of out override readonly satisfies set string symbol type unique unknown using`);

export const names: NameRules = {
  isReserved: (word) => RESERVED.has(word) || JSX_FACTORIES.has(word),
  spell: camelCase,
  resolve,
  reflection(fn) {
    if (fn.referencesIn(fn.node).some(({ name, node }) => name === 'eval' && isCalledDirectly(node)))
      return "`eval` reads the function's variables by name";
    const hasWith = mayHaveWith(fn.file) && fn.node.some(({ type }) => type === 'with_statement');
    return hasWith ? '`with` looks names up in an object first' : undefined;
  },
  renameObjection: factoryObjection,
  prefixAt: (use) => (use.type.startsWith('shorthand') ? `${use.text}: ` : ''),
  alias: (parameter, fn) =>
    aliasObjection(parameter, fn) ??
    code`${parameter.isReassigned ? 'let' : 'const'} ${WORD} = ${parameter.declaration.text};`,
  fields,
};

/** Called in any other way, as in `(0, eval)(text)`, `eval` sees only globals. */
function isCalledDirectly({ parent, field }: Node): boolean {
  return WRAPPERS.has(parent!.type) ? isCalledDirectly(parent!) : field === 'function';
}

const mayHaveWith = memo(({ text }: ParsedFile) => /\bwith\s*[(/]/.test(text));

function factoryObjection({ name, scope }: Binding): Objection | undefined {
  const isFactory = JSX_FACTORIES.has(name) && scope.node.some(({ type }) => type.startsWith('jsx_'));
  return isFactory ? refuse('JSX may compile to calls of it') : undefined;
}

export function aliasObjection(parameter: Binding, fn: FunctionAnalysis): Objection | undefined {
  const { references, isCaptured } = parameter;
  if (references.length === 1) return refuse('it is never used');
  if (references.some(({ access, node }) => access === 'declare' && node !== parameter.declaration)) {
    return refuse('it is declared again');
  }
  if (isTiedToArguments(parameter, fn)) return refuse('`arguments` may be tied to it');
  if (isCaptured && fn.info.isConstructor && fn.body!.prologue > 0 && fn.body!.statements.some(isHoisted)) {
    return refuse('a function could read it before `super()` returns');
  }
  return factoryObjection(parameter);
}
