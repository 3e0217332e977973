import type { Lowering } from '../step.js';
import { PRECISION_LOWERINGS } from './precision.js';
import { STANDARD_LOWERINGS } from './standard.js';

/** How each operator is written in the primitives that have gradient rules. Any other is kept as it is. */
export const LOWERINGS = {
  ...PRECISION_LOWERINGS,
  ...STANDARD_LOWERINGS,
} satisfies Record<string, Lowering>;
