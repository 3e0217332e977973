// The inputs that exported transformers take, by their usual names.
import { range } from '../../../core/lists.js';
import { zeros, type Port, type Tensor } from '../../../onnx/graph.js';
import type { Feeds } from '../../../onnx/session.js';

export const IDS = 'input_ids';
export const MASK = 'attention_mask';
export const ENCODED = 'encoder_hidden_states';
export const ENCODED_MASK = 'encoder_attention_mask';

export type Rows = readonly (readonly number[])[];

export interface Numbering {
  readonly padding: number;
  readonly firstPosition: number;
}

export const longest = (rows: Rows) => Math.max(...rows.map(({ length }) => length));

/** Rows are padded on the right. `seen` counts the earlier tokens that are in the cache. */
export function tokenFeeds(ports: readonly Port[], rows: Rows, numbering: Numbering, seen = 0): Feeds {
  const length = longest(rows);
  const grid = (width: number, value: (row: readonly number[], i: number) => number) =>
    rows.map((row) => range(width).map((i) => value(row, i)));
  const values = new Map<string, () => Rows>([
    [IDS, () => grid(length, (row, i) => row[i] ?? numbering.padding)],
    [MASK, () => grid(seen + length, (row, i) => Number(i < seen + row.length))],
    ['token_type_ids', () => grid(length, () => 0)],
    ['position_ids', () => grid(length, (_, i) => numbering.firstPosition + seen + i)],
  ]);
  return Object.fromEntries(
    ports.flatMap((port) => {
      // Zero keeps them all.
      if (port.name === 'num_logits_to_keep') return [[port.name, zeros(port.type, [])]];
      const value = values.get(port.name)?.();
      return value ? [[port.name, tensorOf(port, value)]] : [];
    }),
  );
}

/** The decoder's view of the encoder's padding. */
export function encodedMaskFeeds(ports: readonly Port[], rows: Rows, numbering: Numbering): Feeds {
  const port = ports.find(({ name }) => name === ENCODED_MASK);
  return port ? { [ENCODED_MASK]: tokenFeeds([{ ...port, name: MASK }], rows, numbering)[MASK]! } : {};
}

function tensorOf({ type }: Port, rows: Rows): Tensor {
  const tensor = zeros(type, [rows.length, longest(rows)]);
  rows.flat().forEach((value, i) => (tensor.data[i] = type === 'int64' ? BigInt(value) : value));
  return tensor;
}
