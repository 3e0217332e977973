// How results are put in words, for the terminal and for reports.
import type { Edit } from './results.js';

export const percent = (share: number, digits = 0) => `${(100 * share).toFixed(digits)}%`;

/** As in `rename-local total → count`. */
export function describeChange({ kind, from, to }: Edit): string {
  return `${kind} ${[from, to].filter((part) => part !== undefined).join(' → ')}`.trimEnd();
}
