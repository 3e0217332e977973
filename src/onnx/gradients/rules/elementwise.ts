import { unbroadcast, type Rule, type Step } from '../rule.js';

type Formula = (step: Step) => string;

const unary =
  (gradient: Formula): Rule =>
  (step) => [() => gradient(step)];

const binary =
  (left: Formula, right: Formula): Rule =>
  (step) => [() => unbroadcast(step, left(step), step.a), () => unbroadcast(step, right(step), step.b)];

const passOn: Formula = ({ dy }) => dy;
const negate: Formula = ({ g, dy }) => g.op('Neg', [dy]);

/** The inputs that equal the result share its gradient. */
const extreme: Rule = (step) => {
  const { g, y, dy, node } = step;
  const wins = node.inputs.map((input) => g.cast(g.op('Equal', [input, y]), 'float32'));
  const share = g.div(dy, g.op('Sum', wins));
  return node.inputs.map((input, i) => () => unbroadcast(step, g.mul(share, wins[i]!), input));
};

export const ELEMENTWISE_RULES = {
  Identity: unary(passOn),
  // Only casts to float32 get this far.
  Cast: unary(passOn),
  // The type is not known here, but only a float type keeps a half.
  CastLike: unary(({ g, b, dy }) =>
    g.op('Where', [g.op('Equal', [g.cast(g.op('CastLike', [0.5, b]), 'float32'), 0.5]), dy, 0]),
  ),
  Neg: unary(negate),
  Abs: unary(({ g, a, dy }) => g.mul(dy, g.op('Sign', [a]))),
  // -y²
  Reciprocal: unary(({ g, y, dy }) => g.op('Neg', [g.mul(dy, g.mul(y, y))])),
  Softplus: unary(({ g, a, dy }) => g.mul(dy, g.op('Sigmoid', [a]))),
  Exp: unary(({ g, y, dy }) => g.mul(dy, y)),
  Log: unary(({ g, a, dy }) => g.div(dy, a)),
  Sqrt: unary(({ g, y, dy }) => g.div(dy, g.mul(y, 2))),
  Relu: unary(({ g, y, dy }) => g.mul(dy, g.cast(g.op('Greater', [y, 0]), 'float32'))),
  // y (1 - y)
  Sigmoid: unary(({ g, y, dy }) => g.mul(dy, g.mul(y, g.sub(1, y)))),
  // 1 - y²
  Tanh: unary(({ g, y, dy }) => g.mul(dy, g.sub(1, g.mul(y, y)))),
  // 2 exp(-a²) / √π
  Erf: unary(({ g, a, dy }) =>
    g.mul(dy, g.mul(g.op('Exp', [g.op('Neg', [g.mul(a, a)])]), 2 / Math.sqrt(Math.PI))),
  ),

  Add: binary(passOn, passOn),
  Sub: binary(passOn, negate),
  Mul: binary(
    ({ g, b, dy }) => g.mul(dy, b),
    ({ g, a, dy }) => g.mul(dy, a),
  ),
  // 1 / b, and -y / b
  Div: binary(
    ({ g, b, dy }) => g.div(dy, b),
    ({ g, b, y, dy }) => g.op('Neg', [g.div(g.mul(dy, y), b)]),
  ),
  // b a^(b - 1), and y log a
  Pow: binary(
    ({ g, a, b, dy }) => {
      const exponent = g.cast(b, 'float32');
      // Every norm squares, and the runtime is slow to raise to the power of 1.
      const isSquare = g.known(b)?.data.every((power) => Number(power) === 2);
      return g.mul(dy, g.mul(exponent, isSquare ? a : g.op('Pow', [a, g.sub(exponent, 1)])));
    },
    ({ g, a, y, dy }) => g.mul(dy, g.mul(y, g.op('Log', [a]))),
  ),

  Min: extreme,
  Max: extreme,
  Sum: (step) => step.node.inputs.map((input) => () => unbroadcast(step, step.dy, input)),

  // The gradient goes to the first that equals the result: the value, the upper bound, the lower. The bounds may cross.
  Clip: (step) => {
    const { g, a, y, dy, node } = step;
    const [, low = '', high = ''] = node.inputs;
    const taken = (by: string, gradient: string) => g.op('Where', [g.op('Equal', [by, y]), gradient, 0]);
    const own = taken(a, dy);
    const rest = g.sub(dy, own);
    const toHigh = high && taken(high, rest);
    return [
      () => own,
      () => unbroadcast(step, toHigh ? g.sub(rest, toHigh) : rest, low),
      () => unbroadcast(step, toHigh, high),
    ];
  },

  Where: (step) => {
    const { g, a: condition, dy, node } = step;
    return [
      undefined,
      () => unbroadcast(step, g.op('Where', [condition, dy, 0]), node.inputs[1]!),
      () => unbroadcast(step, g.op('Where', [condition, 0, dy]), node.inputs[2]!),
    ];
  },
} satisfies Record<string, Rule>;
