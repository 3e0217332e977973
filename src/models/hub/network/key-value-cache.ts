import { CACHE_SWITCH, isCacheInput, isCacheOutput } from '../../../onnx/cache-ports.js';
import type { Tensor } from '../../../onnx/graph.js';
import type { Feeds, Outputs, Session } from '../../../onnx/session.js';

const ON: Tensor = { type: 'bool', dims: [1], data: Uint8Array.of(1) };

export const slotOf = (name: string) => name.replace(/^(past|present)(_key_values)?[._]/, '');

/** What `next` needs to go on after a run of `ran`. Undefined if the files keep no cache. */
export function cacheAfter(
  ran: Session,
  outputs: Outputs,
  next: Session,
  earlier?: Feeds,
): Feeds | undefined {
  const presents = new Map(ran.outputNames.filter(isCacheOutput).map((name) => [slotOf(name), name]));
  const pasts = next.inputs
    .map(({ name }) => name)
    .filter((name) => isCacheInput(name) && name !== CACHE_SWITCH);
  const cache: Record<string, Tensor> = { [CACHE_SWITCH]: ON };
  for (const past of pasts) {
    const present = presents.get(slotOf(past));
    // What attends to the encoder is computed once, and later runs give empty tensors for it.
    const tensor = (past.includes('encoder') && earlier?.[past]) || (present && outputs.tensor(present));
    if (!tensor) return undefined;
    cache[past] = tensor;
  }
  return pasts.length ? cache : undefined;
}
