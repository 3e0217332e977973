import { memo } from '../../core/memo.js';
import type { FunctionAnalysis } from '../analysis.js';
import { setOf } from '../../core/collections.js';
import type { NameRules } from '../language.js';
import type { Node } from '../node.js';
import { code, refuse, WORD, type Code, type Objection } from '../rewrite.js';
import type { Binding, Scope } from '../scopes.js';
import { fields } from './fields.js';
import { closureReader, finalizer, namesReadFromFrames } from './file-facts.js';
import { parameterDoubt } from './parameters.js';
import { reflection } from './reflection.js';
import { resolve } from './resolve.js';
import { isBareString } from './statements.js';

const RESERVED =
  setOf(`False None True and as assert async await break class continue def del elif else except
  finally for from global if import in is lambda nonlocal not or pass raise return try while with yield
  _ case match type print exec eval locals vars dir super iter next int range StopIteration`);

export const names: NameRules = {
  isReserved: (word) => RESERVED.has(word) || word.includes('__'),
  spell: (subTokens) => subTokens.join('_'),
  resolve,
  unseenNames: (fn) => namesReadFromFrames(fn.file),
  reflection,
  renameObjection: (variable, fn) =>
    readByName(variable, fn) ??
    closureObjection(variable, fn) ??
    (variable.role === 'parameter' ? parameterDoubt(variable, fn) : undefined),
  alias,
  fields,
};

function readByName({ name }: Binding, fn: FunctionAnalysis, within = fn.node): Objection | undefined {
  if (namesReadFromFrames(fn.file).has(name)) return refuse('the file looks its name up in `f_locals`');
  return wordsInStrings(within).has(name)
    ? refuse('its name appears in a string, through which a callee may read it')
    : undefined;
}

function closureObjection({ isCaptured }: Binding, fn: FunctionAnalysis): Objection | undefined {
  const reader = isCaptured ? closureReader(fn.file) : undefined;
  return reader === undefined ? undefined : refuse(`a closure holds it, and the file reads \`${reader}\``);
}

const wordsInStrings = memo((within: Node) => {
  const contents = within.filter(
    (node) => node.type === 'string_content' && !isBareString(node.parent!.parent!),
  );
  const text = contents.map((content) => content.text).join(' ');
  return new Set(text.replace(/\\[nrt]/g, ' ').match(/[\p{L}\p{N}_]+/gu));
});

/** The frame of a closure or a comprehension would hold the alias in place of the parameter. */
function readInInnerFrame(parameter: Binding, fn: FunctionAnalysis): Objection | undefined {
  const outermostInner = (scope: Scope): Scope =>
    scope.parent === parameter.scope ? scope : outermostInner(scope.parent!);
  return parameter.references
    .filter(({ scope }) => scope !== parameter.scope)
    .map(({ scope }) => readByName(parameter, fn, outermostInner(scope).node))
    .find(Boolean);
}

/** A parameter that is assigned or deleted lets go of its argument, so there the alias has to be its only holder. */
function alias(parameter: Binding, fn: FunctionAnalysis): Code | Objection {
  if (finalizer(fn.file)) return refuse('a second reference could change when the argument is finalised');
  const objection = closureObjection(parameter, fn) ?? readInInnerFrame(parameter, fn);
  if (objection) return objection;
  const { text } = parameter.declaration;
  if (!parameter.isReassigned) return code`${WORD} = ${text}`;
  if (parameter === fn.variables[0] && fn.referencesIn(fn.node).some(({ name }) => name === 'super')) {
    return refuse('it is assigned, and `super()` reads it');
  }
  return readByName(parameter, fn) ?? code`${WORD} = ${text}; del ${text}`;
}
