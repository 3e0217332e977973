import { atOpset, node, rounding, type Bench } from './bench.js';

const heads = { num_heads: 2 };
const grouped = { num_heads: 4, kv_num_heads: 2 };
const projected = (b: Bench) => [b.x(2, 3, 8), b.w(8, 24), b.w(24)];
const rows = (b: Bench) => [b.x(2, 3, 8), b.x(2, 3, 8), b.x(2, 3, 8)];
const sharedHeads = (b: Bench) => [b.x(2, 4, 3, 4), b.x(2, 2, 3, 4), b.x(2, 2, 3, 6)];
const angles = (b: Bench, ...dims: number[]) => [b.w(...dims), b.w(...dims)];
const lengths = (b: Bench) => ['', '', b.whole('int32', [2], 4, 4), b.whole('int32', [], 5)];
const apart = (b: Bench) => [b.x(2, 5, 128), b.x(2, 5, 64), b.x(2, 5, 64), ...lengths(b)];
const blinding = (b: Bench) => b.cast(b.whole('int32', [3, 3], 0, 1, 1, 0, 0, 0, 1, 1, 0), 'bool');
const groupQuery = (operands: (b: Bench) => string[], attributes = {}) => ({
  write: (b: Bench, op: string) => b.multiple(op, operands(b), 3, { ...grouped, ...attributes })[0]!,
});

export const ATTENTION_CASES = {
  Attention: atOpset(
    23,
    node(sharedHeads),
    node(sharedHeads, { is_causal: 1, scale: { float: 0.7 }, softcap: { float: 0.5 } }),
    node((b) => [...sharedHeads(b), b.x(2, 1, 3, 3)]),
    node((b) => [...sharedHeads(b), b.x(2, 1, 3, 3)], { softcap: { float: 0.5 } }),
    node((b) => [...sharedHeads(b), b.cast(b.whole('int32', [3, 3], 1, 0, 1, 0, 1, 1, 1, 1, 0), 'bool')]),
    node((b) => [b.x(2, 3, 16), b.x(2, 5, 8), b.x(2, 5, 12)], { q_num_heads: 4, kv_num_heads: 2 }),
    // A query that may see nothing, by either kind of mask.
    node((b) => [...sharedHeads(b), blinding(b)], { is_causal: 1 }),
    node((b) => [...sharedHeads(b), b.op('Where', [blinding(b), 0.5, -Infinity])]),
  ),
  'com.microsoft.Attention': [
    node(projected, { ...heads, unidirectional: 1, scale: { float: 0.7 } }),
    node((b) => [...projected(b), b.mask('int32')], { ...heads, mask_filter_value: { float: -1 } }),
    node((b) => [...projected(b), b.whole('int32', [2], 3, 2), '', b.x(1, 2, 3, 3)], heads),
    node(
      (b) => [...projected(b), b.whole('int32', [1, 3, 3], 1, 0, 1, 0, 1, 1, 1, 1, 0)].with(0, b.x(1, 3, 8)),
      heads,
    ),
    node(projected, { ...heads, qkv_hidden_sizes: [6, 6, 12] }),
  ],
  'com.microsoft.QAttention': rounding(
    node((b) => {
      const [x = '', unit = '', zero = ''] = b.multiple('DynamicQuantizeLinear', [b.x(2, 3, 8)], 3);
      return [x, b.q('int8', 8, 24), b.w(24), unit, b.units(24), b.mask('int32'), zero, b.q('int8', 24)];
    }, heads),
  ),
  'com.microsoft.MultiHeadAttention': [
    node(rows, { ...heads, unidirectional: 1 }),
    node((b) => [...rows(b), b.w(24), b.mask('int32'), b.x(2, 1, 3, 3)], heads),
    node((b) => [b.x(2, 3, 8), b.x(2, 5, 8), b.x(2, 5, 12), b.w(28), b.whole('int32', [2], 5, 2)], heads),
    node((b) => [b.x(2, 3, 8), b.x(2, 2, 5, 4), b.x(2, 2, 5, 4)], { ...heads, scale: { float: 1 } }),
  ],
  'com.microsoft.GroupQueryAttention': [
    groupQuery(apart),
    groupQuery(apart, { local_window_size: 2, softcap: { float: 0.5 }, scale: { float: 0.3 } }),
    groupQuery((b) => [...apart(b), '', '', '', b.x(2, 1, 5, 5)]),
    groupQuery((b) => [...apart(b), ...angles(b, 9, 8)], { do_rotary: 1, rotary_interleaved: 1 }),
    groupQuery((b) => [b.x(2, 5, 256), '', '', ...lengths(b), ...angles(b, 9, 16)], { do_rotary: 1 }),
  ],
  RotaryEmbedding: atOpset(
    23,
    node((b) => [b.x(2, 2, 3, 8), ...angles(b, 2, 3, 4)]),
    node((b) => [b.x(2, 2, 3, 8), ...angles(b, 4, 2), b.ids('int64')], {
      rotary_embedding_dim: 4,
      interleaved: 1,
    }),
    node((b) => [b.x(2, 3, 16), ...angles(b, 4, 4), b.ids('int64')], heads),
  ),
  'com.microsoft.RotaryEmbedding': [
    node((b) => [b.x(2, 3, 16), b.ids('int64'), ...angles(b, 4, 4)]),
    node((b) => [b.x(2, 2, 3, 8), b.whole('int64', [1], 1), ...angles(b, 4, 4)], { interleaved: 1 }),
    node((b) => [b.x(2, 3, 16), b.ids('int64'), ...angles(b, 4, 2)], { ...heads, rotary_embedding_dim: 4 }),
  ],
};
