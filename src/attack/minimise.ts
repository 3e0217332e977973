import type { AttackResult } from '../core/results.js';
import type { Candidate } from '../search/index.js';
import { untilStopped } from './allowance.js';
import type { Oracle } from './oracle.js';

/** Up to this many edits, every subset is tried. Above it, each half is, and then edits are dropped one at a time. */
const MOST_FOR_EVERY_SUBSET = 6;

/** Replaces the oracle's flip with the fewest of its edits that still flip, and says if the allowance ended first. */
export async function minimise(oracle: Oracle): Promise<AttackResult['stopped']> {
  const stopped = await untilStopped(trySmaller(oracle, oracle.flip!.candidate));
  if (stopped === 'flipped') return minimise(oracle);
  return stopped === 'finished' ? 'flipped' : stopped;
}

async function trySmaller(oracle: Oracle, edits: Candidate): Promise<void> {
  if (edits.length > MOST_FOR_EVERY_SUBSET) {
    const half = Math.ceil(edits.length / 2);
    await oracle.score([
      edits.slice(0, half),
      edits.slice(half),
      ...edits.map((_, i) => edits.toSpliced(i, 1)),
    ]);
    return;
  }
  for (let size = 1; size < edits.length; size++) await oracle.score(subsets(edits, size));
}

function subsets(edits: Candidate, size: number): Candidate[] {
  if (size === 0) return [[]];
  return edits.flatMap((first, i) => subsets(edits.slice(i + 1), size - 1).map((rest) => [first, ...rest]));
}
