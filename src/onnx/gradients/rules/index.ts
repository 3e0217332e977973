import { setOf } from '../../../core/collections.js';
import type { Rule } from '../rule.js';
import { ELEMENTWISE_RULES } from './elementwise.js';
import { LAYOUT_RULES } from './layout.js';
import { lstm } from './lstm.js';
import { PRODUCT_RULES } from './products.js';
import { REDUCTION_RULES } from './reductions.js';

/** The derivative of each operator. The tests do not compile until a new one has a finite-difference case. */
export const RULES = {
  ...ELEMENTWISE_RULES,
  ...PRODUCT_RULES,
  ...REDUCTION_RULES,
  ...LAYOUT_RULES,
  LSTM: lstm,
} satisfies Record<string, Rule>;

/** The rules that take the gradient of every output. The rest know only of the first. */
export const MULTIPLE_OUTPUTS = setOf('Split LSTM');

/** Operators whose result does not change under a small change of their input, so no gradient passes them. */
export const FLAT_OPERATORS =
  setOf(`ArgMax ArgMin Ceil ConstantOfShape Equal EyeLike Floor Greater GreaterOrEqual
  Hardmax IsInf IsNaN Less LessOrEqual NonZero Round Shape Sign Size`);
