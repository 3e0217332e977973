import type { GraphBuilder } from '../../builder.js';
import { headSize, unfolded } from '../heads.js';
import type { Lowering, Step } from '../step.js';

interface Rotation {
  /** [batch, length, pairs], or [positions, pairs] to be read at `positions`, [batch, length]. */
  readonly cos: string;
  readonly sin: string;
  readonly positions: string;
  /** Whether a pair is two neighbours, and not one element from each half. */
  readonly isInterleaved: boolean;
}

/** Turns the leading pairs of each head, of `size`, by their position's angles. `x` is rows or heads. */
export function rotate(g: GraphBuilder, x: string, size: string, rotation: Rotation): string {
  const { positions, isInterleaved } = rotation;
  const axis = isInterleaved ? 5 : 4;
  const spread = (table: string) =>
    g.unsqueeze(positions ? g.op('Gather', [table, positions]) : table, 1, 3, axis);
  const [cos, sin] = [spread(rotation.cos), spread(rotation.sin)];

  const width = turnedWidth(g, rotation.cos);
  const [turning = '', still = ''] = g.multiple(
    'Split',
    [unfolded(g, x, size), g.dims(width, g.sub(size, width))],
    2,
    { axis: -1 },
  );
  const pairs = g.reshape(turning, 0, 0, 0, 0, ...(isInterleaved ? [-1, 2] : [2, -1]));
  const [a = '', b = ''] = g.multiple('Split', [pairs], 2, { axis, num_outputs: 2 });
  const turned = g.concat([g.sub(g.mul(a, cos), g.mul(b, sin)), g.add(g.mul(b, cos), g.mul(a, sin))], axis);
  return g.reshapeLike(g.concat([g.reshapeLike(turned, turning), still], -1), x);
}

function turnedWidth(g: GraphBuilder, cos: string): string {
  return g.mul(g.size(cos, -1), g.list(2));
}

function rotateInput(step: Step, x: string, angles: Omit<Rotation, 'isInterleaved'>): string {
  const { g } = step;
  const [heads, width] = [step.integer('num_heads'), step.integer('rotary_embedding_dim')];
  const pairs = g.known(angles.cos)?.dims.at(-1);
  step.refuseIf(width && pairs && width !== 2 * pairs, 'unused angles');
  // Without a number of heads, they turn whole, or else `x` is heads already.
  const size = heads ? headSize(g, x, heads) : width ? g.size(x, -1) : turnedWidth(g, angles.cos);
  return rotate(g, x, size, { ...angles, isInterleaved: step.integer('interleaved') === 1 });
}

export const ROTARY_LOWERINGS = {
  RotaryEmbedding: (step) => {
    const { x, ...angles } = step.inputs('x', 'cos', 'sin', 'positions');
    return rotateInput(step, x, angles);
  },

  'com.microsoft.RotaryEmbedding': (step) => {
    const { g } = step;
    const { x, positions, cos, sin } = step.inputs('x', 'positions', 'cos', 'sin');
    step.refuseIf(![0, 1].includes(step.float('scale')), 'scale');
    // A single position is that of the first token.
    const isSingle = g.cast(g.op('Equal', [g.op('Size', [positions]), g.list(1)]), 'int64');
    const offsets = g.mul(g.unsqueeze(g.positions(x, -2), 0), isSingle);
    return rotateInput(step, x, { cos, sin, positions: g.add(positions, offsets) });
  },
} satisfies Record<string, Lowering>;
