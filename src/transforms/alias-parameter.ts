import type { Binding, FunctionAnalysis } from '../languages/index.js';
import { isObjection, refuse, type Objection } from '../languages/rewrite.js';
import { canPrecede, insertBefore } from './insertion.js';
import { dependenceOnName, renaming } from './renaming.js';
import type { Plan, Transform } from './transform.js';

/** `f(size) { return size }` becomes `f(size) { word = size; return word }`, which callers cannot tell. */
export const aliasParameter: Transform = {
  kind: 'alias-parameter',
  propose: (fn) =>
    fn.variables
      .filter(({ role, scope }) => role === 'parameter' && scope.node === fn.node)
      .map((parameter) => {
        const answer = dependenceOnName(parameter, fn) ?? alias(parameter, fn);
        const outcome = isObjection(answer) ? { objection: answer } : { plan: answer };
        return { at: parameter.declaration.start, name: parameter.name, ...outcome };
      }),
};

function alias(parameter: Binding, fn: FunctionAnalysis): Plan | Objection {
  const { body } = fn;
  const first = body?.statements[body.prologue];
  if (!first || !canPrecede(first, fn))
    return refuse('the function has no statement for the alias to precede');
  const uses = parameter.references.filter(({ node }) => node.start >= first.start);
  if (parameter.isReassigned && uses.length < parameter.references.length - 1) {
    return refuse('it is assigned, and also used before an alias could be made');
  }
  const copy = fn.language.names.alias(parameter, fn);
  return isObjection(copy) ? copy : renaming(parameter, uses, fn, insertBefore(first, [copy], fn));
}
