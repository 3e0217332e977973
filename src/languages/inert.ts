// What the languages' tests of inert statements have in common.
import type { FunctionAnalysis } from './analysis.js';
import type { Node } from './node.js';
import type { Binding } from './scopes.js';

/** The variable at this use, if no other code can change it, nor see it when it is assigned here. */
export function unsharedVariable(use: Node, fn: FunctionAnalysis): Binding | undefined {
  const reference = fn.referenceAt(use);
  const binding = reference?.binding;
  if (!binding || reference.isCaptured || (binding.role !== 'local' && binding.role !== 'parameter'))
    return undefined;
  const isShared = binding.isCaptured && (binding.isReassigned || reference.access !== 'read');
  return isShared ? undefined : binding;
}

/** Whether a statement has always run by the time that `use` does: it comes earlier in a block around it. */
export function dominates(statement: Node, use: Node): boolean {
  return statement.end <= use.start && use.end <= statement.parent!.end;
}
