import { expect, test } from 'vitest';
import { heatLevelOf } from '../../src/extension/glance/heat-level.js';
import { percent } from '../../src/extension/wording.js';

test.each([
  // The original answer's probability before and after, and that of the answer which replaces it.
  { before: 0.05, after: 0.001, rival: 0.04, level: 'High' },
  { before: 0.05, after: 0.01, level: 'Medium' },
  { before: 0.05, after: 0.04, rival: 0.045, level: 'Medium' },
  { before: 0.05, after: 0.03, level: 'Low' },
  { before: 0.75, after: 0.45, rival: 0.55, level: 'High' },
  { before: 0.96, after: 0.77, level: 'Medium' },
  { before: 0.99999, after: 0.99, level: 'Low' },
  { before: 0.6, after: 0.9, level: 'Low' },
])('a name that takes $before to $after is $level', ({ before, after, rival, level }) => {
  const tried = {
    confidence: rival ?? after,
    flipped: rival !== undefined,
    lossRise: Math.log(before / after),
  };
  expect(heatLevelOf({ worst: [{ name: 'x', prediction: 'y', ...tried }] })).toBe(level);
});

test('only a certainty is written as 100%', () => {
  expect([0.001, 0.5, 0.994, 199 / 200, 1].map(percent)).toEqual(['<1%', '50%', '99%', '>99%', '100%']);
});
