import type { Variant, Verdict } from '../core/results.js';
import type { Program } from '../core/source.js';
import { programOf } from '../languages/index.js';
import type { Model } from '../models/index.js';
import type { Candidate } from '../search/index.js';
import { validate } from '../transforms/index.js';
import type { EditSpace } from './edit-space.js';
import type { Goal } from './goal.js';

export interface Confirmed {
  readonly candidate: Candidate;
  readonly variant: Variant;
  readonly verdict: Verdict;
}

/**
 * Checks a search's work without trusting any of it: the whole file is edited, parsed again, validated, and its
 * function predicted afresh. Undefined if the validator rejects the edit.
 */
export async function confirm(
  space: EditSpace,
  model: Model,
  goal: Goal,
  candidate: Candidate,
): Promise<Confirmed | undefined> {
  const checked = await validate(space.parsed, space.picks(candidate));
  if (!checked.valid) return undefined;
  const program = space.variant(programOf(checked.parsed, checked.locate(space.fn)).source);
  return { candidate, variant: checked.variant, verdict: await verdictOn(program, model, goal) };
}

async function verdictOn(program: Program, model: Model, goal: Goal): Promise<Verdict> {
  const [prediction] = await model.predict([program]);
  const [score] = await model.score([program], goal.answer);
  return { ...prediction!, loss: score!.loss };
}
