import type { Step } from './step.js';

/** Queries, keys and values are each [batch, heads, length, size]. */
export interface Attention {
  readonly queries: string;
  readonly keys: string;
  readonly values: string;
  /** Added to the scores; '' adds nothing. */
  readonly biases: readonly string[];
  readonly isCausal: boolean;
  /** If positive, how many tokens a causal query sees, itself included. */
  readonly window?: number;
  /** Whether a query that may see no key gives zeros. */
  readonly zeroesBlindRows?: boolean;
}

/** softmax(scale q kᵀ + biases) v. Every attention operator has the same names for `scale` and `softcap`. */
export function attend(
  step: Step,
  { queries, keys, values, biases, isCausal, window = 0, zeroesBlindRows }: Attention,
): string {
  const { g } = step;
  const scale = step.float('scale') || g.div(1, g.op('Sqrt', [g.cast(g.size(queries, -1), 'float32')]));
  const products = g.matMul(g.mul(queries, scale), g.transpose(keys, [0, 1, 3, 2]));
  const cap = step.float('softcap');
  const scores = cap ? g.mul(g.op('Tanh', [g.div(products, cap)]), cap) : products;

  const distances = g.sub(g.unsqueeze(g.positions(queries, 2), 1), g.positions(keys, 2));
  // The masks are summed first: they are smaller than the scores, and carry no gradient.
  const bias = step.plus(
    ...biases,
    isCausal ? biasAllowing(step, g.op('GreaterOrEqual', [distances, g.list(0)])) : '',
    window > 0 ? biasAllowing(step, g.op('Less', [distances, g.list(window)])) : '',
  );
  const mixed = (added: string) => g.matMul(g.op('Softmax', [step.plus(scores, added)]), values);
  if (!bias || !zeroesBlindRows) return mixed(bias);
  const sees = g.op('Greater', [g.op('ReduceMax', [bias, g.list(-1)]), -Infinity]);
  return g.mul(mixed(g.op('Where', [sees, bias, 0])), g.cast(sees, 'float32'));
}

export function biasAllowing({ g }: Step, allowed: string, otherwise = -Infinity): string {
  return g.op('Where', [allowed, 0, otherwise]);
}

/** The runtime's masks are each row's length, or ones and zeros, [batch, keys] or [batch, queries, keys]. */
export function paddingBias(step: Step, mask: string, keys: string): string {
  const { g } = step;
  const penalty = step.float('mask_filter_value', -10_000);
  if (!mask) return '';
  const counts = g.cast(mask, 'int64');
  const allowed = holdsLengths(step, mask)
    ? g.op('Less', [g.positions(keys, 2), g.op('Reshape', [counts, g.dims(g.size(keys, 0), 1, 1, 1)])])
    : g.op('Greater', [g.op('Reshape', [counts, g.dims(0, 1, -1, g.size(keys, 2))]), g.list(0)]);
  return biasAllowing(step, allowed, penalty);
}

function holdsLengths(step: Step, mask: string): boolean {
  const source = step.g.producerOf(mask);
  if (source?.op === 'Cast') return holdsLengths(step, source.inputs[0]!);
  return source?.op === 'ReduceSum' || step.around.ports.find(({ name }) => name === mask)?.dims.length === 1;
}
