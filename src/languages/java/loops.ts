import type { FunctionAnalysis } from '../analysis.js';
import { forAsWhile, whileAsFor } from '../c-family/loops.js';
import type { Node } from '../node.js';
import { refuse, type Objection, type Rewrite } from '../rewrite.js';

export function exchangeLoop(loop: Node, fn: FunctionAnalysis): Rewrite | Objection {
  const condition = loop.child('condition');
  if (condition && fn.referencesIn(condition).some(({ access }) => access === 'declare')) {
    return refuse('its condition declares a variable');
  }
  if (loop.type === 'while_statement') return whileAsFor(loop);
  return forAsWhile(
    loop,
    { setup: loop.childrenIn('init'), condition, steps: loop.childrenIn('update') },
    fn,
  );
}
