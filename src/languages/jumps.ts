import { memo } from '../core/memo.js';
import type { FunctionAnalysis } from './analysis.js';
import type { Node } from './node.js';

/** The statement that a jump ends or restarts. A jump with a label or a value counts as leaving the function. */
export function targetOf(jump: Node, fn: FunctionAnalysis): Node {
  const { functionTypes, statements } = fn.language;
  const targets = jump.children.length > 0 ? [] : (statements.jumps[jump.type] ?? []);
  let inner = jump;
  for (let outer = jump.parent!; ; inner = outer, outer = outer.parent!) {
    if (functionTypes.includes(outer.type) || (inner.field === 'body' && targets.includes(outer.type)))
      return outer;
  }
}

/** The nodes that control may jump out of. */
export const exitsOf = memo((fn: FunctionAnalysis): ReadonlySet<Node> => {
  const exits = new Set<Node>();
  for (const jump of fn.nodesOf(Object.keys(fn.language.statements.jumps))) {
    const target = targetOf(jump, fn);
    for (let node = jump; node !== target; node = node.parent!) exits.add(node);
  }
  return exits;
});
