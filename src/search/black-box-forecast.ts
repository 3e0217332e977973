// What the moves so far say of the next one. A site has its own mean and spread of gains, and a sub-token that did
// unusually well in one word, at one site, tends to do well in others.
import { append, groupBy } from '../core/collections.js';
import { sum } from '../core/lists.js';
import type { Move, Problem } from './problem.js';

/** A move, with what it added to the candidate that it joined. */
export interface Gain extends Move {
  readonly gain: number;
}

/** The gain to expect of a short or a long word at one site. */
export interface Lane {
  readonly site: number;
  readonly long: boolean;
  readonly mean: number;
  readonly spread: number;
}

/** Until a site has shown its own spread, it is guessed from that of all sites, and from how much the site matters. */
const GUESS = { ofPooled: 0.7, ofMean: 0.25, worthTries: 3 };
/** How much wider a lane's spread is taken to be while it has had few tries. */
const CURIOSITY = 2;

const meanOf = (gains: readonly Gain[]) => sum(gains.map(({ gain }) => gain)) / gains.length;

export function forecast({ sites, spellings }: Problem, gains: readonly Gain[]) {
  const bySite = [...groupBy(gains, ({ site }) => site)].map(([site, tries]) => {
    const mean = meanOf(tries);
    return { site, tries, mean, squares: sum(tries.map(({ gain }) => (gain - mean) ** 2)) };
  });
  const typical = sum(bySite.map(({ mean }) => Math.abs(mean))) / bySite.length;
  const pooled = Math.sqrt(
    (sum(bySite.map(({ squares }) => squares)) + (typical / 2) ** 2) / (gains.length - bySite.length + 1),
  );

  const surprises = new Map<number, number[]>();
  const lanes = bySite.flatMap(({ site, tries, mean, squares }) => {
    const guess = GUESS.ofPooled * pooled + GUESS.ofMean * Math.abs(mean) + Number.EPSILON;
    const spread = Math.sqrt(
      (squares + GUESS.worthTries * guess ** 2) / (tries.length - 1 + GUESS.worthTries),
    );
    const partsOf = ({ choice }: Move) => (sites[site]!.takesWord ? spellings[choice]! : []);
    return [false, true].map((long): Lane => {
      const own = tries.filter((move) => partsOf(move).length > 1 === long);
      const ownMean = (sum(own.map(({ gain }) => gain)) + mean) / (own.length + 1);
      for (const move of own)
        for (const part of partsOf(move)) append(surprises, part, (move.gain - ownMean) / spread);
      return { site, long, mean: ownMean, spread: spread * Math.sqrt(1 + CURIOSITY / (own.length + 0.5)) };
    });
  });

  const merits = new Map([...surprises].map(([part, seen]) => [part, sum(seen) / (seen.length + 1)]));
  const meritOf = (word: number) =>
    spellings[word]!.reduce((total, part) => total + (merits.get(part) ?? 0), 0);
  return { lanes, meritOf };
}
