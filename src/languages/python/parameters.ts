import { memo } from '../../core/memo.js';
import type { FunctionAnalysis } from '../analysis.js';
import type { Node } from '../node.js';
import { doubt, type Objection } from '../rewrite.js';
import type { Binding } from '../scopes.js';
import { signatureReader } from './file-facts.js';

const PLAIN_DECORATOR = /^@(staticmethod|classmethod|property|(abc\.)?abstractmethod|\w+\.setter)\s*(#.*)?$/s;

/** A parameter's name is part of the function's interface, unless no caller can use it. */
export function parameterDoubt({ declaration, scope }: Binding, fn: FunctionAnalysis): Objection | undefined {
  const owner = scope.node;
  const decorators = owner.field === 'definition' ? owner.parent!.children.slice(0, -1) : [];
  if (decorators.some(({ text }) => !PLAIN_DECORATOR.test(text)))
    return doubt('a decorator may read its name');
  const reader = signatureReader(fn.file);
  if (reader) return doubt(`the file reads parameter names with \`${reader}\``);

  const slash = owner.child('parameters')!.childOfType('positional_separator');
  const isPositional =
    declaration.parent!.type.endsWith('splat_pattern') || declaration.start < (slash?.start ?? 0);
  return isPositional || isOnlyCalledByPosition(owner, fn)
    ? undefined
    : doubt('a caller may pass it by keyword');
}

/** Whether the function is local to another, which does nothing with it but call it without keywords. */
function isOnlyCalledByPosition(definition: Node, fn: FunctionAnalysis): boolean {
  const name = definition.child('name');
  const binding = name && fn.referenceAt(name)?.binding;
  if (binding?.role !== 'local' || !binding.scope.parent || binding.isReassigned) return false;
  if (mayReadVariables(binding.scope.node)) return false;
  return binding.references.every(({ node }) => node === name || isPositionalCall(node));
}

function isPositionalCall(callee: Node): boolean {
  if (!callee.isIn('call', 'function')) return false;
  const { children } = callee.parent!.child('arguments')!;
  return !children.some(({ type }) => type === 'keyword_argument' || type === 'dictionary_splat');
}

const mayReadVariables = memo(({ text }: Node) => /\b(locals|vars|eval|exec)\b/.test(text));
