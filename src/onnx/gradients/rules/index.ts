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

/** Operators whose result does not change under a small change of their input, so no gradient passes them. */
export const FLAT_OPERATORS = new Set([
  'ArgMax',
  'ArgMin',
  'Ceil',
  'ConstantOfShape',
  'Equal',
  'Floor',
  'Greater',
  'GreaterOrEqual',
  'IsInf',
  'IsNaN',
  'Less',
  'LessOrEqual',
  'Round',
  'Shape',
  'Sign',
  'Size',
]);
