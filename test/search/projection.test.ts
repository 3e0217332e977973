import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sum } from '../../src/core/lists.js';
import { projectOntoBudget, projectOntoSimplex } from '../../src/search/projection.js';

const points = fc
  .array(fc.oneof(fc.float({ min: -4, max: 4, noNaN: true }), fc.constantFrom(0, 0.5, 1)), {
    minLength: 1,
    maxLength: 30,
  })
  .map((values) => Float32Array.from(values));

/** p is the projection of x onto a convex set exactly when no corner c of the set has (x - p)·(c - p) > 0. */
function expectNearest(x: Float32Array, p: Float32Array, bestCorner: (descending: number[]) => number) {
  const residual = Array.from(x, (value, i) => value - p[i]!);
  const atProjection = sum(residual.map((value, i) => value * p[i]!));
  expect(bestCorner(residual.sort((a, b) => b - a)) - atProjection).toBeLessThan(1e-4);
  expect(p.every((value) => value >= 0 && value <= 1)).toBe(true);
}

it('projects onto the simplex', () => {
  expect([...projectOntoSimplex(Float32Array.of(1, 0.5, -1))]).toEqual([0.75, 0.25, 0]);
  const property = fc.property(points, (x) => {
    const p = projectOntoSimplex(x);
    expect(sum(p)).toBeCloseTo(1, 4);
    expectNearest(x, p, (descending) => descending[0]!);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it('projects onto the box whose sum is at most k', () => {
  expect([...projectOntoBudget(Float32Array.of(3, 1, 0.5), 2)]).toEqual([1, 0.75, 0.25]);
  const property = fc.property(points, fc.integer({ min: 1, max: 6 }), (x, k) => {
    const p = projectOntoBudget(x, k);
    expect(sum(p)).toBeLessThan(k + 1e-4);
    expectNearest(x, p, (descending) => sum(descending.slice(0, k).filter((value) => value > 0)));
  });
  fc.assert(property, { seed: 2, numRuns: 500 });
});
