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

export const ELEMENTWISE_RULES = {
  Identity: unary(passOn),
  // Only casts to float lie on a gradient's path, and float32 is the one float type.
  Cast: unary(passOn),
  Neg: unary(negate),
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
      return g.mul(dy, g.mul(exponent, g.op('Pow', [a, g.sub(exponent, 1)])));
    },
    ({ g, a, y, dy }) => g.mul(dy, g.mul(y, g.op('Log', [a]))),
  ),

  Where: (step) => {
    const { g, a: condition, dy, node } = step;
    return [
      undefined,
      () => unbroadcast(step, g.op('Where', [condition, dy, 0]), node.inputs[1]!),
      () => unbroadcast(step, g.op('Where', [condition, 0, dy]), node.inputs[2]!),
    ];
  },
} satisfies Record<string, Rule>;
