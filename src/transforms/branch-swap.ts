import { proposeRewrite } from './restructuring.js';
import type { Transform } from './transform.js';

/** `if (c) A else B` becomes `if (!c) B else A`. */
export const branchSwap: Transform = {
  kind: 'branch-swap',
  propose(fn) {
    const { control } = fn.language;
    return fn.nodesOf(control.branchTypes).flatMap((branch) => {
      const answer = control.swapBranches(branch, fn);
      return answer ? proposeRewrite(branch, answer) : [];
    });
  },
};
