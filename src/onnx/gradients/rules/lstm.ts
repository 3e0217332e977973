// Back-propagation through time. The operator keeps no gates, but its output holds every step's state, from which one
// large product gives them all. The loops are left with only what depends on the step before.
import { ModelError } from '../../../core/errors.js';
import { range } from '../../../core/lists.js';
import { integerAttribute, type Rule, type Step } from '../rule.js';

const UNSUPPORTED = ['activations', 'clip', 'input_forget', 'layout'];
const TO_THE_END = Number.MAX_SAFE_INTEGER;

export const lstm: Rule = (step) => {
  const { g, node, dims } = step;
  const unsupported =
    (node.inputs[7] && 'peepholes') ||
    (!step.y && 'no output for each step') ||
    UNSUPPORTED.find((name) => node.attributes[name]);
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
  const [x = '', allW = '', allR = '', biases, lengths, firstHs, firstCs] = node.inputs;
  const [dY = '', dLastH, dLastC] = step.outputGradients();
  const isReversed = direction === 1 || node.attributes.direction === 'reverse';
  const own = (value: string, axis = 0) => g.op('Gather', [value, g.reshape(g.list(direction))], { axis });
  const concat = (axis: number, ...parts: string[]) => g.op('Concat', parts, { axis });
  const stateDims = concat(
    0,
    g.shape(x, { start: 1, end: 2 }),
    g.list(integerAttribute(step, 'hidden_size', 0)),
  );
  const ownOrZeros = (state?: string) => (state ? own(state) : g.op('ConstantOfShape', [stateDims]));
  /** For each step, the state that it starts from. */
  const earlier = (states: string, first: string) =>
    isReversed
      ? concat(0, g.op('Slice', [states, g.list(1), g.list(TO_THE_END)]), g.unsqueeze(first, 0))
      : concat(0, g.unsqueeze(first, 0), g.op('Slice', [states, g.list(0), g.list(-1)]));

  // A step past the end of its sequence passes the state on unchanged, and outputs zeros.
  const ends = lengths ? g.cast(lengths, 'int64') : g.shape(x, { end: 1 });
  const isLive = g.op('Less', [g.unsqueeze(g.positions(x, 0), 1, 2), g.unsqueeze(ends, 1)]);
  const live = g.cast(isLive, 'float32');
  const dead = g.sub(1, live);

  const [w, r, firstH, firstC] = [own(allW), own(allR), ownOrZeros(firstHs), ownOrZeros(firstCs)];
  const outputs = own(step.y, 1);
  const earlierH = earlier(firstHs ? g.add(outputs, g.mul(dead, firstH)) : outputs, firstH);
  const products = g.matMul(concat(2, x, earlierH), g.transpose(concat(1, w, r), [1, 0]));
  const raw = biases ? g.add(products, g.sum(g.reshape(own(biases), 2, -1), [0], false)) : products;
  const [i = '', o = '', f = '', candidate = ''] = g
    .multiple('Split', [raw], 4, { axis: 2, num_outputs: 4 })
    .map((gate, k) => (k < 3 ? g.mul(live, g.op('Sigmoid', [gate])) : g.op('Tanh', [gate])));
  const [kept, added] = [g.add(f, dead), g.mul(i, candidate)];
  const [, cells = ''] = g.scan([firstC], [kept, added], isReversed, (c, kept, added) => {
    const cell = g.add(g.mul(kept, c), added);
    return [cell, cell];
  });

  // The slopes of the output by the cell, and of the cell or the output by each raw gate.
  const shown = g.op('Tanh', [cells]);
  const byCell = g.sub(o, g.mul(outputs, shown));
  const byGates = concat(
    2,
    g.mul(added, g.sub(1, i)),
    g.mul(outputs, g.sub(1, o)),
    g.mul(g.mul(earlier(cells, firstC), f), g.sub(1, f)),
    g.sub(i, g.mul(added, candidate)),
  );
  const crossesPadding = Boolean(lengths && (firstHs || dLastH));
  const [dh = '', dc = '', dGates = ''] = g.scan(
    [ownOrZeros(dLastH), ownOrZeros(dLastC)],
    [g.mul(live, own(dY, 1)), byCell, byGates, kept, dead],
    !isReversed,
    (dLaterH, dLaterC, dOutput, byCell, byGates, kept, dead) => {
      const dH = g.add(dLaterH, dOutput);
      const dCell = g.add(dLaterC, g.mul(dH, byCell));
      const dGate = g.mul(concat(1, dCell, dH, dCell, dCell), byGates);
      const dEarlierH = g.matMul(dGate, r);
      return [crossesPadding ? g.add(dEarlierH, g.mul(dead, dH)) : dEarlierH, g.mul(dCell, kept), dGate];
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
    bias: concat(0, dBias, dBias),
    h: dh,
    c: dc,
  };
}
