import { proposeRewrite } from './restructuring.js';
import type { Transform } from './transform.js';

/** A `for` loop becomes a `while` loop, and the reverse. */
export const loopExchange: Transform = {
  kind: 'loop-exchange',
  propose(fn) {
    const { control } = fn.language;
    return fn.nodesOf(control.loopTypes).map((loop) => proposeRewrite(loop, control.exchangeLoop(loop, fn)));
  },
};
