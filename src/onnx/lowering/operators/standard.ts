// Standard operators that do nothing here, or that were written otherwise before opset 18.
import type { Lowering } from '../step.js';

/** A list that was an attribute and is now the second input. */
const listAsInput =
  (name: string, extra: (outputCount: number) => Record<string, number> = () => ({})): Lowering =>
  (step) => {
    const { g, node } = step;
    const list = step.integers(name);
    const others = Object.keys(node.attributes)
      .filter((key) => key !== name)
      .map((key) => [key, step.attribute(key)!] as const);
    const inputs = list ? [node.inputs[0]!, g.list(...list)] : node.inputs;
    const attributes = { ...(inputs[1] ? {} : extra(node.outputs.length)), ...Object.fromEntries(others) };
    return g.multiple(node.op, inputs, node.outputs.length, attributes);
  };

const axesAsInput = listAsInput('axes');

/** Before opset 13, these worked on all the axes from `axis` on, taken as one. */
const overOneAxis: Lowering = (step) => {
  const { g, node, around } = step;
  const axis = step.integer('axis', 1);
  if (around.opset >= 13 || axis === -1) return undefined;
  const { x } = step.inputs('x');
  return g.reshapeLike(g.op(node.op, [g.op('Flatten', [x], { axis })]), x);
};

export const STANDARD_LOWERINGS = {
  Identity: ({ node }) => node.inputs[0],

  Dropout: (step) => {
    const { x, training } = step.inputs('x', 'ratio', 'training');
    step.attribute('ratio');
    step.attribute('seed');
    step.refuseIf(training && step.g.known(training)?.data[0] !== 0, 'training_mode');
    return x;
  },

  Concat: (step) => {
    const parts = step.node.inputs.filter((part) => !step.around.empty.has(part));
    if (!parts.length) return undefined;
    const axis = step.integer('axis');
    return parts.length === 1 ? parts[0] : step.g.concat(parts, axis);
  },

  Softmax: overOneAxis,
  LogSoftmax: overOneAxis,
  Hardmax: overOneAxis,
  Split: listAsInput('split', (num_outputs) => ({ num_outputs })),
  Squeeze: axesAsInput,
  Unsqueeze: axesAsInput,
  ReduceL1: axesAsInput,
  ReduceL2: axesAsInput,
  ReduceLogSum: axesAsInput,
  ReduceLogSumExp: axesAsInput,
  ReduceMax: axesAsInput,
  ReduceMean: axesAsInput,
  ReduceMin: axesAsInput,
  ReduceProd: axesAsInput,
  ReduceSum: axesAsInput,
  ReduceSumSquare: axesAsInput,
} satisfies Record<string, Lowering>;
