import type { GraphBuilder } from '../../builder.js';
import type { Lowering } from '../step.js';

type Curve = (g: GraphBuilder, x: string) => string;

// x (1 + erf(x / √2)) / 2
const gelu: Curve = (g, x) => g.mul(g.mul(x, g.add(g.op('Erf', [g.div(x, Math.SQRT2)]), 1)), 0.5);

// x (1 + tanh(√(2 / π) (x + 0.044715 x³))) / 2
const tanhGelu: Curve = (g, x) => {
  const cubic = g.add(x, g.mul(g.op('Pow', [x, 3]), 0.044715));
  return g.mul(g.mul(x, 0.5), g.add(g.op('Tanh', [g.mul(cubic, Math.sqrt(2 / Math.PI))]), 1));
};

const afterBias =
  (curve: Curve): Lowering =>
  (step) => {
    const { x, bias } = step.inputs('x', 'bias');
    return curve(step.g, step.plus(x, bias));
  };

// x sigmoid(alpha x)
const swish =
  (usualAlpha: number): Lowering =>
  (step) => {
    const { g } = step;
    const { x } = step.inputs('x');
    const alpha = step.float('alpha', usualAlpha);
    return g.mul(x, g.op('Sigmoid', [alpha === 1 ? x : g.mul(x, alpha)]));
  };

export const ACTIVATION_LOWERINGS = {
  Gelu: (step) => (step.attribute('approximate') === 'tanh' ? tanhGelu : gelu)(step.g, step.inputs('x').x),
  Swish: swish(1),
  'com.microsoft.Gelu': afterBias(gelu),
  'com.microsoft.BiasGelu': afterBias(gelu),
  'com.microsoft.FastGelu': afterBias(tanhGelu),
  'com.microsoft.QuickGelu': swish(1.702),
} satisfies Record<string, Lowering>;
