import { ModelError } from '../core/errors.js';

/** The graph may well run, but it gives no gradients. */
export class UnsupportedOperators extends ModelError {
  constructor(readonly operators: readonly string[]) {
    super(`no gradient rule for the operator ${operators.join(', ')}`);
  }
}
