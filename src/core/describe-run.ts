import { counted } from './counted.js';
import type { AttackResult } from './results.js';

type Run = Pick<AttackResult, 'model' | 'device' | 'method' | 'queries' | 'seconds'>;

/** Nothing is known of where another process runs its model. */
export const onDevice = (device: string) => (device === 'external' ? '' : ` on ${device}`);

/** The last line of a result, in the terminal and in the editor. */
export function describeRun({ model, device, method, queries, seconds }: Run): string {
  const cost = `${counted(queries, 'query', 'queries')} in ${seconds.toFixed(2)} s`;
  return `${model}${onDevice(device)} · ${method} search · ${cost}`;
}
