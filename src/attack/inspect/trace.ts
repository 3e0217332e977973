import { PAID_QUERIES, type Iteration } from '../../core/inspection.js';
import type { Method } from '../../search/index.js';
import { attackSubject } from '../attack.js';
import type { Inspection } from './inspection.js';

const LOCAL_QUERIES = 500;
/** Ten turns of `random`, which by default makes one candidate. */
const RANDOM_CANDIDATES = 160;

/** Runs a method on past its first flip, as the paper does, and reports each of its iterations. */
export async function trace(
  inspection: Inspection,
  method: Method,
  onIteration: (iteration: Iteration) => void,
): Promise<void> {
  const { space, model, options } = inspection;
  await attackSubject(space, model, {
    ...options,
    among: space.sites,
    method,
    keepGoing: true,
    budget: inspection.isPaid ? PAID_QUERIES : LOCAL_QUERIES,
    iterations: method === 'random' ? RANDOM_CANDIDATES : undefined,
    onIteration,
  });
}
