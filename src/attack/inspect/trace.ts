import { setImmediate } from 'node:timers/promises';
import { PAID_QUERIES, type Iteration } from '../../core/inspection.js';
import type { Candidate, Method } from '../../search/index.js';
import { attackSubject } from '../attack.js';
import type { Inspection } from './inspection.js';

const LOCAL_QUERIES = 500;
/** Ten turns of `random`, which by default makes one candidate. */
const RANDOM_CANDIDATES = 160;

/** Runs a method on past its first flip, as the paper does, and reports its iterations as they come. */
export async function trace(
  inspection: Inspection,
  method: Method,
  onProgress: (iterations: readonly Iteration[]) => void,
): Promise<Iteration[]> {
  const { space, model, options } = inspection;
  const iterations: Iteration[] = [];
  const likelyFlips = new Map<number, Candidate>();
  await attackSubject(space, model, {
    ...options,
    among: space.sites,
    method,
    keepGoing: true,
    timeout: undefined,
    budget: inspection.isPaid ? PAID_QUERIES : LOCAL_QUERIES,
    iterations: method === 'random' ? RANDOM_CANDIDATES : undefined,
    onIteration(iteration, best) {
      if (iteration.flipped) likelyFlips.set(iterations.length, best);
      iterations.push({ ...iteration, flipped: false });
      onProgress(iterations);
    },
  });

  // Only now, since a model may remember what it has predicted.
  for (const [index, candidate] of likelyFlips) {
    await setImmediate();
    if (options.signal?.aborted) break;
    iterations[index]!.flipped = await inspection.isFlip(space.program(candidate));
  }
  return iterations;
}
