import type { GraphBuilder } from '../../builder.js';
import type { Lowering } from '../step.js';

/** Swaps the last two axes, whatever the rank. */
function transposed(g: GraphBuilder, x: string): string {
  const matrices = g.op('Reshape', [x, g.dims(-1, g.shape(x, { start: -2 }))]);
  const dims = g.dims(g.shape(x, { end: -2 }), g.size(x, -1), g.size(x, -2));
  return g.op('Reshape', [g.transpose(matrices, [0, 2, 1]), dims]);
}

export const PRODUCT_LOWERINGS = {
  'com.microsoft.FusedMatMul': (step) => {
    const { g } = step;
    const { a, b } = step.inputs('a', 'b');
    const operand = (x: string, flag: string) => (step.integer(flag) ? transposed(g, x) : x);
    return g.mul(g.matMul(operand(a, 'transA'), operand(b, 'transB')), step.float('alpha', 1));
  },
} satisfies Record<string, Lowering>;
