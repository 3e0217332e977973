// Operators that move elements without changing them: the gradient moves back the same way.
import { range } from '../../../core/lists.js';
import { axisOf, unbroadcast, type Rule } from '../rule.js';

const reshapeBack: Rule = ({ g, a, dy }) => [() => g.reshapeLike(dy, a)];

/** Undoes any selection of elements: runs it on the elements' positions, then adds each gradient at its position. */
const scatterBack: Rule = ({ g, a, dy, node }) => [
  () => {
    const zeros = g.reshape(g.zerosLike(a), -1);
    const positions = g.reshapeLike(g.positions(zeros, 0), a);
    const selected = g.op(node.op, [positions, ...node.inputs.slice(1)], node.attributes);
    const sums = g.op('ScatterElements', [zeros, g.reshape(selected, -1), g.reshape(dy, -1)], {
      reduction: 'add',
    });
    return g.reshapeLike(sums, a);
  },
];

/** A run along one axis, the usual case, gets zeros on either side, which is far quicker than scattering. */
const slice: Rule = (step) => {
  const { g, a, b: start, dy, node } = step;
  const [axes = '', steps = ''] = node.inputs.slice(3);
  const [axis, ...otherAxes] = g.known(axes)?.data ?? [];
  if (axis === undefined || otherAxes.length || (steps && Number(g.known(steps)?.data[0]) !== 1))
    return scatterBack(step);
  return [
    () => {
      const along = Number(axis);
      const part = (x: string, from: string, to: string) => g.op('Slice', [x, from, to, g.list(along)]);
      const [zeros, first, end] = [g.zerosLike(a), g.cast(start, 'int64'), g.size(a, along)];
      const after = part(part(zeros, first, end), g.size(dy, along), end);
      return g.concat([part(zeros, g.list(0), first), dy, after], along);
    },
  ];
};

export const LAYOUT_RULES = {
  Reshape: reshapeBack,
  Flatten: reshapeBack,
  Squeeze: reshapeBack,
  Unsqueeze: reshapeBack,
  Slice: slice,
  Tile: scatterBack,
  GatherElements: scatterBack,
  GatherND: scatterBack,

  Trilu: ({ g, dy, node }) => [() => g.op('Trilu', node.inputs.with(0, dy), node.attributes)],

  Expand: (step) => [() => unbroadcast(step, step.dy, step.a)],

  Transpose: ({ g, a, dy, node, dims }) => {
    const axes = range(dims(a).length);
    const perm = (node.attributes.perm as readonly number[] | undefined) ?? axes.toReversed();
    return [
      () =>
        g.transpose(
          dy,
          axes.map((axis) => perm.indexOf(axis)),
        ),
    ];
  },

  Concat: (step) => {
    const { g, dy, node } = step;
    const axis = axisOf(step, 0);
    const sizes = node.inputs.map((input) => g.size(input, axis));
    const parts = g.multiple('Split', [dy, g.concat(sizes)], sizes.length, { axis });
    return parts.map((part) => () => part);
  },

  Split: (step) => [() => step.g.concat(step.outputGradients(), axisOf(step, 0))],

  // Rows of a table, the usual case, are added whole: the table is far larger than what is read from it.
  Gather: (step) => {
    const { g, a, b: indices, dy, dims } = step;
    if (axisOf(step, 0) !== 0) return scatterBack(step);
    return [
      () => {
        const zeros = g.op('Flatten', [g.zerosLike(a)]);
        const rows = g.op('Flatten', [dy], { axis: dims(indices).length });
        // Each element of a row goes to the row that its index names.
        const targets = g.op('Expand', [g.reshape(indices, -1, 1), g.shape(rows)]);
        const sums = g.op('ScatterElements', [zeros, targets, rows], { reduction: 'add' });
        return g.reshapeLike(sums, a);
      },
    ];
  },
} satisfies Record<string, Rule>;
