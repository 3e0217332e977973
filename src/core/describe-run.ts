import { counted } from './counted.js';
import type { AttackResult } from './results.js';

type Run = Pick<AttackResult, 'model' | 'device' | 'method' | 'queries' | 'seconds'>;

/** The last line of a result, in the terminal and in the editor. */
export function describeRun({ model, device, method, queries, seconds }: Run): string {
  const cost = `${counted(queries, 'query', 'queries')} in ${seconds.toFixed(2)} s`;
  return `${model} on ${device} · ${method} search · ${cost}`;
}
