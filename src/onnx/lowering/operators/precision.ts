// Makes float32 the only float type, and gathers constants in one place.
import {
  FLOAT_TYPES,
  floats,
  longs,
  TYPE_CODES,
  type Attribute,
  type ElementType,
  type Tensor,
} from '../../graph.js';
import { toFloats } from '../../numbers.js';
import type { Lowering } from '../step.js';

export const widenType = (type: ElementType) => (FLOAT_TYPES.includes(type) ? 'float32' : type);
export const widen = (tensor: Tensor) => (FLOAT_TYPES.includes(tensor.type) ? toFloats(tensor) : tensor);

function tensorOf(value: Attribute): Tensor | undefined {
  if (typeof value === 'number') return longs([], [value]);
  if (typeof value === 'string') return undefined;
  if ('data' in value) return widen(value);
  if ('float' in value) return floats([], Float32Array.of(value.float));
  if ('floats' in value) return floats([value.floats.length], Float32Array.from(value.floats));
  return 'length' in value ? longs([value.length], value) : undefined;
}

export const PRECISION_LOWERINGS = {
  Constant: (step) => {
    const tensor = tensorOf(step.attribute(Object.keys(step.node.attributes)[0]!)!);
    return tensor && step.constant('value', tensor);
  },

  ConstantOfShape: (step) => {
    const value = step.attribute('value') as Tensor | undefined;
    return value && step.g.op('ConstantOfShape', step.node.inputs, { value: widen(value) });
  },

  Cast: (step) => {
    const { g, node, around } = step;
    if (!FLOAT_TYPES.some((type) => TYPE_CODES[type] === step.integer('to'))) return undefined;
    const x = node.inputs[0]!;
    return g.known(x)?.type === 'float32' || around.empty.has(x) ? x : g.cast(x, 'float32');
  },
} satisfies Record<string, Lowering>;
