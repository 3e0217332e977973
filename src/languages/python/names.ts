import { memo } from '../../core/memo.js';
import type { FunctionAnalysis } from '../analysis.js';
import { setOf } from '../collections.js';
import type { NameRules } from '../language.js';
import { code, refuse, WORD, type Code, type Objection } from '../rewrite.js';
import type { Binding, Reference } from '../scopes.js';
import { fields } from './fields.js';
import { finalizer, frameReader, weakReference } from './file-facts.js';
import { isDeleted } from './inert.js';
import { parameterDoubt } from './parameters.js';
import { resolve } from './resolve.js';
import { isBareString } from './statements.js';

const RESERVED =
  setOf(`False None True and as assert async await break class continue def del elif else except
  finally for from global if import in is lambda nonlocal not or pass raise return try while with yield
  _ case match type print exec eval locals vars dir super iter next int range StopIteration`);

const IN_A_STRING = refuse('its name appears in a string, through which a callee may read it');

export const names: NameRules = {
  isReserved: (word) => RESERVED.has(word) || word.includes('__'),
  spell: (subTokens) => subTokens.join('_'),
  resolve,
  reflection(fn) {
    const reader = frameReader(fn.file);
    if (reader) return `the file reads variables by name with \`${reader}\``;
    const call = fn.referencesIn(fn.node).find(readsVariables);
    return call && `\`${call.name}\` reads the function's variables by name`;
  },
  renameObjection(variable, fn) {
    if (wordsInStrings(fn).has(variable.name)) return IN_A_STRING;
    return variable.role === 'parameter' ? parameterDoubt(variable, fn) : undefined;
  },
  alias,
  fields,
};

function readsVariables({ name, binding, node }: Reference): boolean {
  if (binding) return false;
  if (name !== 'vars' && name !== 'dir') return name === 'locals' || name === 'eval' || name === 'exec';
  const argument = node.isIn('call', 'function') ? node.parent!.child('arguments')!.children[0] : undefined;
  return !argument || argument.type.endsWith('splat');
}

const wordsInStrings = memo((fn: FunctionAnalysis) => {
  const contents = fn.node.filter(
    (node) => node.type === 'string_content' && !isBareString(node.parent!.parent!),
  );
  const text = contents.map((content) => content.text).join(' ');
  return new Set(text.replace(/\\[nrt]/g, ' ').match(/[\p{L}\p{N}_]+/gu));
});

/** The parameter goes on holding the argument, which shows only if the function would have let go of it. */
function alias(parameter: Binding, fn: FunctionAnalysis): Code | Objection {
  const { name, isReassigned } = parameter;
  if (isDeleted(parameter) || finalizer(fn.file) || (isReassigned && weakReference(fn.file))) {
    return refuse('a second reference could change when the argument is finalised');
  }
  if (isReassigned && wordsInStrings(fn).has(name)) return IN_A_STRING;
  if (
    isReassigned &&
    parameter === fn.variables[0] &&
    fn.referencesIn(fn.node).some((use) => use.name === 'super')
  ) {
    return refuse('it is assigned, and `super()` reads it');
  }
  return code`${WORD} = ${parameter.declaration.text}`;
}
