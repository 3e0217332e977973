import { sum } from '../core/lists.js';
import type { Move, Problem } from './problem.js';
export const P = {
  spreadPrior: 3,
  spreadOfGain: 0.25,
  lane: 1,
  promising: 0.4,
  unprobed: 1.5,
  worth: 0,
  near: 99,
  alone: 0,
  common: 1,
  family: 0,
  aim: 0,
  stale: 0,
  joint: 0,
  patience: 150,
  power: 1,
  least: 20,
  most: 120,
  shrink: 1,
  explore: 2,
  longFirst: 1,
  places: 1,
};

const mean = (values: readonly number[]) => sum(values) / values.length;

export class Evidence {
  private readonly seen = new Map<number, { choice: number; gain: number }[]>();
  constructor(private readonly problem: Problem) {}

  add({ site, choice }: Move, gain: number): void {
    this.seen.set(site, [...(this.seen.get(site) ?? []), { choice, gain }]);
  }

  forecasts() {
    const sites = [...this.seen].map(([site, tries]) => {
      const centre = mean(tries.map(({ gain }) => gain));
      return { site, tries, centre, squares: sum(tries.map(({ gain }) => (gain - centre) ** 2)) };
    });
    const typical = mean(sites.map(({ centre }) => Math.abs(centre)));
    const pooled = Math.sqrt(
      (sum(sites.map(({ squares }) => squares)) + (typical / 2) ** 2) /
        (sum(sites.map(({ tries }) => tries.length - 1)) + 1),
    );
    const tokens = new Map<number, number[]>();
    const forecasts = new Map(
      sites.map(({ site, tries, centre, squares }) => {
        const prior = pooled * 0.7 + P.spreadOfGain * Math.abs(centre);
        const spread =
          Math.sqrt((squares + P.spreadPrior * prior ** 2) / (tries.length - 1 + P.spreadPrior)) + 1e-9;
        const byLength = (long: boolean) => {
          const own = tries.filter(({ choice }) => this.problem.spellings[choice]!.length > 1 === long);
          return {
            centre: (sum(own.map(({ gain }) => gain)) + P.lane * centre) / (own.length + P.lane),
            n: own.length,
          };
        };
        const lanes = [byLength(false), byLength(true)];
        if (this.problem.sites[site]!.takesWord)
          for (const { choice, gain } of tries)
            for (const token of this.problem.spellings[choice]!)
              tokens.set(token, [
                ...(tokens.get(token) ?? []),
                (gain - lanes[+(this.problem.spellings[choice]!.length > 1)]!.centre) / spread,
              ]);
        return [site, { centre, spread, lanes, n: tries.length }];
      }),
    );
    const effects = new Map([...tokens].map(([token, rs]) => [token, sum(rs) / (rs.length + P.shrink)]));
    return { forecasts, effects };
  }
}
