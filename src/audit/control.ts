// Checks a gradient search against searches that use none. If one of those does better, the gradients mislead.
import { range, sum } from '../core/lists.js';
import type { Method } from '../search/index.js';

const RIVALS = ['random', 'black-box'] as const satisfies Method[];
export const CONTROL_SAMPLE = 60;
/** A false alarm in one audit of twenty at most, shared between the rivals. */
const SIGNIFICANCE = 0.05 / RIVALS.length;

export interface Control {
  /** The size of the sample, and how many of it the audit's search flipped. */
  functions: number;
  flipped: number;
  rivals: {
    method: string;
    /** Functions that only the rival flipped. */
    wins: number;
    /** Functions that only the audit's search flipped. Not counted when the wins are too few to matter. */
    losses?: number;
    /** Whether the rival's lead is beyond chance. */
    better: boolean;
  }[];
}

export interface Trial {
  readonly flipped: boolean;
  readonly queries: number;
}

export interface Rematch<T> {
  readonly trial: T;
  readonly method: Method;
  readonly budget: number;
}

/** `countFlips` attacks functions of the sample again. */
export async function runControl<T extends Trial>(
  sample: readonly T[],
  countFlips: (rematches: Rematch<T>[]) => Promise<number>,
): Promise<Control> {
  const flipped = sample.filter((trial) => trial.flipped);
  const survivors = sample.filter((trial) => !trial.flipped && trial.queries > 0);
  // A search stops at its first flip, so only the survivors show what it was prepared to spend.
  const patience = Math.round(sum(survivors.map(({ queries }) => queries)) / survivors.length);
  const control: Control = { functions: sample.length, flipped: flipped.length, rivals: [] };
  if (!isBeyondChance(survivors.length, 0)) return control;

  for (const method of RIVALS) {
    const rematch = (trials: T[], least: number) =>
      countFlips(trials.map((trial) => ({ trial, method, budget: Math.max(trial.queries, least) })));
    const wins = await rematch(survivors, 0);
    const losses = isBeyondChance(wins, 0) ? flipped.length - (await rematch(flipped, patience)) : undefined;
    control.rivals.push({ method, wins, losses, better: isBeyondChance(wins, losses ?? 0) });
  }
  return control;
}

/** The one-sided sign test: would a fair coin seldom win so often? */
function isBeyondChance(wins: number, losses: number): boolean {
  const ways = (lost: number) => range(lost).reduce((count, i) => (count * (wins + losses - i)) / (i + 1), 1);
  return sum(range(losses + 1).map(ways)) / 2 ** (wins + losses) < SIGNIFICANCE;
}
