import { range } from '../../../core/lists.js';
import { axisOf, floatAttribute, integerAttribute, unbroadcast, type Rule, type Step } from '../rule.js';

/** Copies the gradient of a reduction to every element that went into it. */
function spread(step: Step): string {
  const { g, a, b: axes, dy } = step;
  const restored = axes && !integerAttribute(step, 'keepdims', 1) ? g.op('Unsqueeze', [dy, axes]) : dy;
  return g.op('Expand', [restored, g.shape(a)]);
}

/** The elements that equal the result share its gradient. */
const extreme: Rule = (step) => {
  const { g, a, y, dy, node } = step;
  const wins = g.cast(g.op('Equal', [a, spread({ ...step, dy: y })]), 'float32');
  const counts = g.op('ReduceSum', node.inputs.with(0, wins), node.attributes);
  return [() => g.mul(wins, spread({ ...step, dy: g.div(dy, counts) }))];
};

export const REDUCTION_RULES = {
  ReduceSum: (step) => [() => spread(step)],

  ReduceMean: (step) => {
    const { g, a, y, dy } = step;
    const count = (x: string) => g.cast(g.op('Size', [x]), 'float32');
    return [() => spread({ ...step, dy: g.mul(dy, g.div(count(y), count(a))) })];
  },

  // a / y, and 0 for a vector of zeros
  ReduceL2: (step) => {
    const { g, a, y, dy } = step;
    return [
      () => g.mul(a, spread({ ...step, dy: g.op('Where', [g.op('Greater', [y, 0]), g.div(dy, y), 0]) })),
    ];
  },

  ReduceMax: extreme,
  ReduceMin: extreme,

  // y (dy - Σ y dy)
  Softmax: (step) => {
    const { g, dy } = step;
    // PyTorch's attention turns the NaNs of a row that is masked whole into zeros, and they must not come back here.
    const y = step.isReadBy('IsNaN') ? g.op('Where', [g.op('IsNaN', [step.y]), 0, step.y]) : step.y;
    return [() => g.mul(y, g.sub(dy, g.sum(g.mul(y, dy), [axisOf(step, -1)], true)))];
  },

  // dy - exp(y) Σ dy
  LogSoftmax: (step) => {
    const { g, y, dy } = step;
    return [() => g.sub(dy, g.mul(g.op('Exp', [y]), g.sum(dy, [axisOf(step, -1)], true)))];
  },

  // With n = (a - mean) / deviation and h = dy scale: (h - mean(h) - n mean(h n)) / deviation
  LayerNormalization: (step) => {
    const { g, a, b: scale, dy, node, dims } = step;
    const axes = g.list(...range(dims(a).length).slice(axisOf(step, -1)));
    const mean = (x: string) => g.op('ReduceMean', [x, axes]);
    const centred = g.sub(a, mean(a));
    const variance = g.add(mean(g.mul(centred, centred)), floatAttribute(step, 'epsilon', 1e-5));
    const inverseDeviation = g.div(1, g.op('Sqrt', [variance]));
    const normalised = g.mul(centred, inverseDeviation);
    const h = g.mul(dy, scale);
    return [
      () => g.mul(g.sub(g.sub(h, mean(h)), g.mul(normalised, mean(g.mul(h, normalised)))), inverseDeviation),
      () => unbroadcast(step, g.mul(dy, normalised), scale),
      () => unbroadcast(step, dy, node.inputs[2]!),
    ];
  },
} satisfies Record<string, Rule>;
