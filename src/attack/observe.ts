import { groupBy } from '../core/collections.js';
import type { Iteration } from '../core/inspection.js';
import { argMax } from '../core/lists.js';
import type { Candidate, Problem } from '../search/index.js';
import type { Allowance } from './allowance.js';
import { looksMet, type Goal } from './goal.js';

/** An iteration's `flipped` is only what its scores say of `best`. */
export type Observer = (iteration: Iteration, best: Candidate) => void;

/** The same problem, which reports each scoring that a search sees to its end. */
export function observed(problem: Problem, goal: Goal, allowance: Allowance, onIteration: Observer): Problem {
  let ownWeights: Iteration['weights'] | undefined;
  return {
    ...problem,
    onWeights: (weights) => (ownWeights = weights),
    async score(candidates) {
      const outcomes = await problem.score(candidates);
      const values = outcomes.map((outcome, i) => (candidates[i]!.length ? outcome[goal.guide] : -Infinity));
      const best = argMax(values);
      if (Number.isFinite(values[best])) {
        onIteration(
          {
            queries: allowance.queries,
            loss: goal.direction * outcomes[best]!['cross-entropy'],
            flipped: looksMet(outcomes[best]!),
            weights: ownWeights ?? sharesOf(candidates),
          },
          candidates[best]!,
        );
      }
      ownWeights = undefined;
      return outcomes;
    },
  };
}

function sharesOf(candidates: readonly Candidate[]): Iteration['weights'] {
  return [...groupBy(candidates.flat(), ({ site }) => site)].map(([site, moves]) => ({
    site,
    weight: moves.length / candidates.length,
  }));
}
