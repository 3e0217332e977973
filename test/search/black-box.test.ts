import { describe, expect, it } from 'vitest';
import { range, sum } from '../../src/core/lists.js';
import { Random } from '../../src/core/random.js';
import { METHODS, type Candidate, type Problem, type SearchSite } from '../../src/search/index.js';

const WORDS = 400;
const names = (count: number, words = WORDS): SearchSite[] =>
  range(count).map(() => ({ takesWord: true, replaces: true, places: 2, choices: range(words) }));
const fixed = (count: number): SearchSite[] =>
  range(count).map(() => ({ takesWord: false, replaces: false, places: 0, choices: [0] }));

/** Searches until `lead` is above 0, and returns the different candidates that were asked for. */
async function search(
  lead: (candidate: Candidate) => number,
  given: Pick<Problem, 'sites'> & Partial<Problem>,
  iterations?: number,
) {
  const asked = new Map<string, Candidate>();
  const flip = new Error('flipped');
  const problem: Problem = {
    // Words come in families of ten that share a sub-token.
    spellings: range(WORDS).map((word) => [word % 40, 40 + word]),
    wordLengths: range(WORDS).map(() => 2),
    hints: [],
    k: 1,
    random: new Random(0),
    guide: 'carlini-wagner',
    fits: (candidate, move) => candidate.every(({ site }) => site !== move.site),
    score(candidates) {
      expect(candidates).toHaveLength(1);
      const candidate = candidates[0]!;
      expect(new Set(candidate.map(({ site }) => site)).size).toBe(candidate.length);
      expect(candidate.length).toBeLessThanOrEqual(problem.k);
      asked.set(JSON.stringify(candidate.map(({ site, choice }) => [site, choice])), candidate);
      const value = lead(candidate);
      return value > 0
        ? Promise.reject(flip)
        : Promise.resolve([{ 'carlini-wagner': value, 'cross-entropy': value }]);
    },
    ...given,
  };
  const ending = await METHODS['black-box'](problem, { iterations }).catch((error: unknown) => error);
  if (ending && ending !== flip) throw ending as Error;
  return { flipped: ending === flip, asked: [...asked.values()] };
}

const noise = (choice: number) => new Random(choice).uniform();

describe('black-box', () => {
  it('spends its queries on the site that matters', async () => {
    const lead = (moves: Candidate) =>
      -2 + sum(moves.map(({ site, choice }) => (site === 3 ? 1 + noise(choice) : 0.05 * noise(choice))));
    const { asked } = await search(lead, { sites: names(8) }, 50);
    expect(asked.filter(([move]) => move?.site === 3).length).toBeGreaterThan(35);
  });

  it('tries the relatives of a word that did well', async () => {
    const lead = ([move]: Candidate) =>
      move ? -1.5 + 0.1 * noise(move.choice) + Number(move.choice % 40 === 7) : -2;
    const words = (await search(lead, { sites: names(1) }, 120)).asked
      .flat()
      .map(({ choice }) => choice % 40);
    expect(words.slice(words.indexOf(7)).slice(0, 10)).toEqual(range(10).map(() => 7));
  });

  it('stacks small gains, from edits without words too', async () => {
    expect(
      (await search(({ length }) => length - 11.5, { sites: [...names(3), ...fixed(9)], k: 12 })).flipped,
    ).toBe(true);
  });

  it('makes more and more edits at once when it sees only labels', async () => {
    const { flipped, asked } = await search(({ length }) => (length < 10 ? -100 : 100), {
      sites: names(30, 1),
      k: 30,
    });
    expect([flipped, asked.length < 15]).toEqual([true, true]);
  });

  it.each([0, 0.001])('tries every one of a few moves, with a slope of %d', async (slope) => {
    const { asked } = await search(({ length }) => -50 + slope * length, {
      sites: [...names(4, 6), ...fixed(3)],
    });
    expect(asked.filter(({ length }) => length)).toHaveLength(27);
  });

  it("tries a target's own words first", async () => {
    const { asked } = await search(([move]) => (move?.choice === 333 ? 1 : -5), {
      sites: names(3),
      hints: [333],
    });
    expect(asked).toHaveLength(1);
  });

  it('soon gives up far from a flip, unless told how long to go on', async () => {
    const lead = ([move]: Candidate) => -20 + (move ? 0.1 * noise(move.choice) : 0);
    expect((await search(lead, { sites: names(3) })).asked.length).toBeLessThan(30);
    expect((await search(lead, { sites: names(3) }, 80)).asked).toHaveLength(81);
  });

  it('goes on past a candidate that the validator rejected', async () => {
    const lead = (moves: Candidate) =>
      moves.some(({ site }) => site === 0) ? -Infinity : moves.length - 2.5;
    expect((await search(lead, { sites: names(5), k: 3 })).flipped).toBe(true);
  });
});
