// Back-propagation through time. The operator keeps no gates, so one loop computes them again and a second runs back
// over them. All that does not depend on the previous step is hoisted out of both, as large products.
import { ModelError } from '../../../core/errors.js';
import { range } from '../../../core/lists.js';
import { integerAttribute, type Rule, type Step } from '../rule.js';

const UNSUPPORTED = ['activations', 'clip', 'input_forget', 'layout'];

export const lstm: Rule = (step) => {
  const { g, node, dims } = step;
  const unsupported = node.inputs[7] ? 'peepholes' : UNSUPPORTED.find((name) => node.attributes[name]);
  if (unsupported) throw new ModelError(`no gradient rule for the operator LSTM with ${unsupported}`);

  const directions = range(dims(step.b)[0]!).map((direction) => oneDirection(step, direction));
  const stacked = (key: keyof (typeof directions)[number]) => () =>
    g.op(
      'Concat',
      directions.map((gradients) => g.unsqueeze(gradients[key], 0)),
      { axis: 0 },
    );
  const input = () => directions.map(({ x }) => x).reduce((total, x) => g.add(total, x));
  return [input, stacked('w'), stacked('r'), stacked('bias'), undefined, stacked('h'), stacked('c')];
};

/** Gates are in ONNX's order: input, output, forget, and the candidate for the cell. */
function oneDirection(step: Step, direction: number) {
  const { g, node } = step;
  const [x = '', allW = '', allR = '', biases, lengths, firstH, firstC] = node.inputs;
  const [dY, dLastH, dLastC] = step.outputGradients();
  const isReversed = direction === 1 || node.attributes.direction === 'reverse';
  const own = (value: string, axis = 0) => g.op('Gather', [value, g.reshape(g.list(direction))], { axis });
  const stateDims = g.op(
    'Concat',
    [g.shape(x, { start: 1, end: 2 }), g.list(integerAttribute(step, 'hidden_size', 0))],
    { axis: 0 },
  );
  const ownOrZeros = (state?: string) => (state ? own(state) : g.op('ConstantOfShape', [stateDims]));
  const quarters = (gates: string) =>
    g.multiple('Split', [gates], 4, { axis: 1, num_outputs: 4 }) as [string, string, string, string];

  const [w, r] = [own(allW), own(allR)];
  const fromInput = g.matMul(x, g.transpose(w, [1, 0]));
  const projected = biases ? g.add(fromInput, g.sum(g.reshape(own(biases), 2, -1), [0], false)) : fromInput;
  // A step past the end of its sequence passes the state on unchanged.
  const ends = lengths ? g.cast(lengths, 'int64') : g.shape(x, { end: 1 });
  const isLive = g.cast(
    g.op('Less', [g.unsqueeze(g.positions(x, 0), 1, 2), g.unsqueeze(ends, 1)]),
    'float32',
  );
  const either = (live: string, fresh: string, old: string) => g.add(old, g.mul(live, g.sub(fresh, old)));
  const rTransposed = g.transpose(r, [1, 0]);

  const [, , earlierH = '', ...kept] = g.scan(
    [ownOrZeros(firstH), ownOrZeros(firstC)],
    [projected, isLive],
    isReversed,
    (h, c, input, live) => {
      const raw = quarters(g.add(input, g.matMul(h, rTransposed)));
      const [i, o, f, candidate] = raw.map((gate, k) =>
        g.op(k < 3 ? 'Sigmoid' : 'Tanh', [gate]),
      ) as typeof raw;
      const cell = g.add(g.mul(f, c), g.mul(i, candidate));
      const shown = g.op('Tanh', [cell]);
      return [either(live, g.mul(o, shown), h), either(live, cell, c), h, c, i, o, f, candidate, shown];
    },
  );

  const throughSigmoid = (dy: string, y: string) => g.mul(dy, g.mul(y, g.sub(1, y)));
  const throughTanh = (dy: string, y: string) => g.mul(dy, g.sub(1, g.mul(y, y)));
  const dOutputs = dY ? own(dY, 1) : g.zerosLike(earlierH);
  const [dh = '', dc = '', dGates = ''] = g.scan(
    [ownOrZeros(dLastH), ownOrZeros(dLastC)],
    [dOutputs, isLive, ...kept],
    !isReversed,
    (dLaterH, dLaterC, dOutput, live, c, i, o, f, candidate, shown) => {
      const dH = g.add(dLaterH, dOutput);
      const dCell = g.add(dLaterC, throughTanh(g.mul(dH, o), shown));
      const dRaw = [
        throughSigmoid(g.mul(dCell, candidate), i),
        throughSigmoid(g.mul(dH, shown), o),
        throughSigmoid(g.mul(dCell, c), f),
        throughTanh(g.mul(dCell, i), candidate),
      ];
      const dGate = g.mul(live, g.op('Concat', dRaw, { axis: 1 }));
      return [either(live, g.matMul(dGate, r), dLaterH), either(live, g.mul(dCell, f), dLaterC), dGate];
    },
  );

  const overSteps = (input: string) =>
    g.op(
      'Gemm',
      [dGates, input].map((value) => g.op('Flatten', [value], { axis: 2 })),
      { transA: 1 },
    );
  const dBias = g.sum(dGates, [0, 1], false);
  return {
    x: g.matMul(dGates, w),
    w: overSteps(x),
    r: overSteps(earlierH),
    bias: g.op('Concat', [dBias, dBias], { axis: 0 }),
    h: dh,
    c: dc,
  };
}
