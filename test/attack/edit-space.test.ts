import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EditSpace } from '../../src/attack/edit-space.js';
import { subjectOf } from '../../src/attack/subject.js';
import { wordListOf } from '../../src/core/word-list.js';
import type { Move } from '../../src/search/index.js';
import { compatible, findSites } from '../../src/transforms/index.js';
import { WORD_COUNTER } from '../support/samples.js';

test('a move fits just when it is compatible with each other, as a candidate grows and shrinks', async () => {
  const { parsed, fn } = await subjectOf(WORD_COUNTER, {});
  const { sites } = findSites(parsed, fn, { allowUnproven: true });
  const space = new EditSpace(parsed, fn, sites, wordListOf(['alpha', 'beta']));
  const steps = fc.array(fc.tuple(fc.nat(sites.length - 1), fc.nat(), fc.nat(5)), { minLength: 20 });
  const property = fc.property(steps, (drawn) => {
    const candidate: Move[] = [];
    for (const [site, number, dropped] of drawn) {
      const { choices } = space.searchSites[site]!;
      const move = { site, choice: choices[number % choices.length]! };
      const [pick, ...others] = space.picks([move, ...candidate]);
      const fits = others.every((other) => compatible(other, pick!));
      expect(space.fits(candidate, move)).toBe(fits);
      if (fits) candidate.push(move);
      else candidate.splice(dropped, 1);
    }
  });
  fc.assert(property, { seed: 1 });
});
