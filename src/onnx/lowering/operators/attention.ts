import { attend, biasAllowing, paddingBias } from '../attend.js';
import { realValues } from '../dequantize.js';
import { eitherToHeads, repeatedFor, toFormOf, toHeads, toRows } from '../heads.js';
import type { Lowering, Step } from '../step.js';
import { rotate } from './rotary.js';

/** The runtime's attention with a head of keys for each head of queries. */
function attendAsRuntime(
  step: Step,
  [queries = '', keys = '', values = '']: string[],
  mask: string,
  bias = '',
): string {
  const biases = [paddingBias(step, mask, keys), bias];
  return toRows(
    step.g,
    attend(step, { queries, keys, values, biases, isCausal: step.integer('unidirectional') === 1 }),
  );
}

/** Queries, keys and values from one product. */
function project(step: Step, x: string, weights: string, shift: string): string[] {
  const { g } = step;
  const all = step.plus(g.matMul(x, weights), shift);
  const sizes = step.integers('qkv_hidden_sizes');
  const parts = sizes?.length
    ? g.multiple('Split', [all, g.list(...sizes)], 3, { axis: -1 })
    : g.multiple('Split', [all], 3, { axis: -1, num_outputs: 3 });
  return parts.map((part) => toHeads(g, part, step.integer('num_heads')));
}

const standardAttention: Lowering = (step) => {
  const { g } = step;
  const { query, key, value, mask } = step.inputs('query', 'key', 'value', 'mask');
  // Here 0 is not off, but the narrowest window.
  for (const side of ['left_window_size', 'right_window_size'])
    step.refuseIf(step.integer(side, -1) >= 0, side);
  const [count, sharedCount] = [step.integer('q_num_heads'), step.integer('kv_num_heads')];
  const heads = (x: string, number: number) => (number ? eitherToHeads(g, x, number) : x);
  const queries = heads(query, count);
  const shared = (x: string) => repeatedFor(g, heads(x, sharedCount), queries);
  // The mask is a bias, or booleans that allow. Only in the second type does 2 turn into 1.
  const isBoolean = g.op('Less', [g.cast(g.op('CastLike', [2, mask]), 'float32'), 2]);
  const bias =
    mask && g.op('Where', [isBoolean, biasAllowing(step, g.cast(mask, 'bool')), g.cast(mask, 'float32')]);
  const result = attend(step, {
    queries,
    keys: shared(key),
    values: shared(value),
    biases: [bias],
    isCausal: step.integer('is_causal') === 1,
    zeroesBlindRows: true,
  });
  return count ? toFormOf(g, result, query, count) : result;
};

const multiHeadAttention: Lowering = (step) => {
  const { g } = step;
  const { query, key, value, shift, mask, bias } = step.inputs(
    'query',
    'key',
    'value',
    'shift',
    'mask',
    'bias',
  );
  if (!key || !value) return undefined;
  const count = step.integer('num_heads');
  const width = g.size(query, -1);
  const sizes = g.dims(width, width, g.sub(g.size(shift, 0), g.add(width, width)));
  const shifts = shift
    ? g.multiple('Split', [shift, sizes], 3).map((part) => g.reshape(part, count, 1, -1))
    : [];
  const heads = [query, key, value].map((x, i) => step.plus(eitherToHeads(g, x, count), shifts[i] ?? ''));
  return attendAsRuntime(step, heads, mask, bias);
};

// Rows are padded on the right, where a causal query never looks, so their lengths make no difference.
const groupQueryAttention: Lowering = (step) => {
  const { g } = step;
  const { query, key, value, pastKey, cos, sin, positions, bias } = step.inputs(
    ...(['query', 'key', 'value', 'pastKey', 'pastValue', 'lengths', 'length'] as const),
    ...(['cos', 'sin', 'positions', 'bias'] as const),
  );
  step.refuseIf(pastKey, 'past_key');
  step.refuseIf(step.integer('smooth_softmax') === 1, 'smooth_softmax');
  step.refuseIf(step.integer('causal', 1) !== 1, 'causal');
  const [count, sharedCount] = [step.integer('num_heads'), step.integer('kv_num_heads')];
  const counts = [count, sharedCount, sharedCount];
  const [queries = '', keys = '', values = ''] = key
    ? [query, key, value].map((x, i) => toHeads(g, x, counts[i]!))
    : g.multiple('Split', [toHeads(g, query, count + 2 * sharedCount), g.list(...counts)], 3, { axis: 1 });

  const rotation = {
    cos,
    sin,
    positions: positions || g.unsqueeze(g.positions(query, 1), 0),
    isInterleaved: step.integer('rotary_interleaved') === 1,
  };
  const turned = (heads: string) =>
    step.integer('do_rotary') ? rotate(g, heads, g.size(heads, -1), rotation) : heads;
  const result = attend(step, {
    queries: turned(queries),
    keys: repeatedFor(g, turned(keys), queries),
    values: repeatedFor(g, values, queries),
    biases: [bias],
    isCausal: true,
    window: step.integer('local_window_size'),
  });
  return toRows(g, result);
};

export const ATTENTION_LOWERINGS = {
  Attention: standardAttention,
  'com.microsoft.MultiHeadAttention': multiHeadAttention,
  'com.microsoft.GroupQueryAttention': groupQueryAttention,

  'com.microsoft.Attention': (step) => {
    const { x, weights, shift, mask, past, bias } = step.inputs(
      'x',
      'weights',
      'shift',
      'mask',
      'past',
      'bias',
    );
    step.refuseIf(past, 'past');
    return attendAsRuntime(step, project(step, x, weights, shift), mask, bias);
  },

  'com.microsoft.QAttention': (step) => {
    const { x, weights, shift, xUnit, unit, mask, xZero, zero } = step.inputs(
      ...(['x', 'weights', 'shift', 'xUnit', 'unit', 'mask', 'xZero', 'zero'] as const),
    );
    const heads = project(
      step,
      realValues(step, x, xUnit, xZero),
      realValues(step, weights, unit, zero),
      shift,
    );
    return attendAsRuntime(step, heads, mask);
  },
} satisfies Record<string, Lowering>;
