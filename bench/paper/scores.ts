// The paper's measures, in per cent, with 95% intervals from resampling the functions.
import { Tally } from '../../src/audit/summary.js';
import { range, sum } from '../../src/core/lists.js';
import { Random } from '../../src/core/random.js';
import { subTokens } from '../../src/core/words.js';
import { quantile } from '../figures.js';
import type { Row } from './store.js';

const RESAMPLES = 400;

export function totalsOf(rows: readonly Row[]) {
  const tally = new Tally();
  for (const row of rows) tally.add(row);
  return tally.totals;
}

export const asr = (rows: readonly Row[]) => 100 * totalsOf(rows).asr;

/** Of the words of true names that the model got wrong, the share that the attack put right. */
export function falsePositives(rows: readonly Row[]): number {
  const righted = rows.flatMap(({ function: name, before, after }) =>
    subTokens(name).flatMap((word, place) =>
      before.prediction.split(' ')[place] === word ? [] : Number(after.prediction.split(' ')[place] === word),
    ),
  );
  return (100 * sum(righted)) / righted.length;
}

export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

export function estimate<Item>(
  items: readonly Item[],
  measure: (items: readonly Item[]) => number,
): Estimate {
  const random = new Random(0);
  const values = range(RESAMPLES).map(() => measure(items.map(() => random.pick(items))));
  return { value: measure(items), low: quantile(values, 0.025), high: quantile(values, 0.975) };
}

/** How much higher one attack's ASR is than another's, on the same functions. */
export function advantage(rows: readonly Row[], others: readonly Row[]): Estimate {
  return estimate(
    rows.map((row, i) => [row, others[i]!] as const),
    (pairs) => asr(pairs.map(([row]) => row)) - asr(pairs.map(([, other]) => other)),
  );
}

export function shown({ value, low, high }: Estimate): string {
  return `${value.toFixed(1)} (${low.toFixed(1)} to ${high.toFixed(1)})`;
}
