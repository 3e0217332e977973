import type { Lowering } from '../step.js';
import { ACTIVATION_LOWERINGS } from './activations.js';
import { ATTENTION_LOWERINGS } from './attention.js';
import { BLOCK_LOWERINGS } from './blocks.js';
import { NORM_LOWERINGS } from './norms.js';
import { PRECISION_LOWERINGS } from './precision.js';
import { PRODUCT_LOWERINGS } from './products.js';
import { QUANTIZED_LOWERINGS } from './quantized.js';
import { ROTARY_LOWERINGS } from './rotary.js';
import { STANDARD_LOWERINGS } from './standard.js';

/**
 * How each operator is written in the primitives that have gradient rules; any other is kept as it is. The tests do not
 * compile until a new one has a case against the runtime's own kernel.
 */
export const LOWERINGS = {
  ...ACTIVATION_LOWERINGS,
  ...ATTENTION_LOWERINGS,
  ...BLOCK_LOWERINGS,
  ...NORM_LOWERINGS,
  ...PRECISION_LOWERINGS,
  ...PRODUCT_LOWERINGS,
  ...QUANTIZED_LOWERINGS,
  ...ROTARY_LOWERINGS,
  ...STANDARD_LOWERINGS,
} satisfies Record<string, Lowering>;
