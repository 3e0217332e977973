import { attackSubject, type AttackOptions } from '../src/attack/index.js';
import { Tally } from '../src/audit/summary.js';
import { sum } from '../src/core/lists.js';
import type { Model } from '../src/models/index.js';
import { median, printHeading, printRow, rate } from './figures.js';
import type { Drawn } from './functions.js';

export function printMethodHeading(title: string): void {
  printHeading(title, [
    'Method',
    'k',
    'Flipped',
    'Edits a flip',
    'Mean queries',
    'Median ms',
    'Flips a second',
  ]);
}

/** Attacks every function one way, prints the row, and returns the functions that did not flip. */
export async function measureMethod(
  label: string,
  model: Model,
  functions: readonly Drawn[],
  options: AttackOptions,
  targets?: readonly string[],
) {
  const tally = new Tally();
  const seconds: number[] = [];
  const survivors: Drawn[] = [];
  let survivorQueries = 0;
  for (const [seed, subject] of functions.entries()) {
    const result = await attackSubject(subject, model, { ...options, seed, target: targets?.[seed] });
    tally.add(result);
    seconds.push(result.seconds);
    if (result.flipped) continue;
    survivors.push(subject);
    survivorQueries += result.queries;
  }
  const { flipped, attacked, editsPerFlip, queries } = tally.totals;
  const meanQueries = Math.round(queries / attacked);
  printRow([
    label,
    options.k ?? 1,
    rate(flipped, attacked),
    editsPerFlip.toFixed(2),
    meanQueries,
    (1000 * median(seconds)).toFixed(0),
    (flipped / sum(seconds)).toFixed(1),
  ]);
  return {
    survivors,
    queriesPerSurvivor: survivors.length ? Math.round(survivorQueries / survivors.length) : meanQueries,
  };
}
