// What the renames of variables have in common.
import type { Binding, FunctionAnalysis, Reference } from '../languages/index.js';
import { refuse, WORD, type Objection, type Rewrite } from '../languages/rewrite.js';
import type { Plan, Proposal } from './transform.js';

export function proposeRenames(fn: FunctionAnalysis, role: Binding['role']): Proposal[] {
  return fn.variables
    .filter((variable) => variable.role === role)
    .map((variable) => ({
      at: variable.declaration.start,
      name: variable.name,
      objection: dependenceOnName(variable, fn) ?? fn.language.names.renameObjection(variable, fn),
      plan: renaming(variable, variable.references, fn),
    }));
}

export function dependenceOnName(variable: Binding, fn: FunctionAnalysis): Objection | undefined {
  const reason = fn.reflection ?? variable.pin;
  return reason === undefined ? undefined : refuse(reason);
}

/** Puts the word at some uses of a variable, after making an insertion if one is given. */
export function renaming(
  variable: Binding,
  uses: readonly Reference[],
  fn: FunctionAnalysis,
  ...insertions: Rewrite[]
): Plan {
  const rename = ({ node }: Reference): Rewrite => ({
    span: node,
    parts: [fn.language.names.prefixAt?.(node) ?? '', WORD],
  });
  return {
    word: 'variable',
    claims: [variable],
    occurrences: () => uses.map(({ node }) => node),
    rewrites: () => [...insertions, ...uses.map(rename)],
  };
}
