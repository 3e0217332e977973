// What the inspector asks of the child process. Each job stands alone, so a new process can take any of them.
import type { Dependences, Fault, Iteration, LossMap, Opening, Placed, Revised } from '../core/inspection.js';
import type { MethodName } from '../core/methods.js';
import type { Landscape, Variant } from '../core/results.js';
import { type AttackParams, Job, type Subject, type TextChange } from './engine.js';

/** An attack that has run, and what the model said of the unedited function. */
export interface Inspected extends AttackParams {
  prediction: string;
}

export const TAKE_APART = new Job<Inspected & { variant: Variant }, never, Opening>('inspect/open');

export const REVISE = new Job<
  Inspected & { edits: Placed[] },
  never,
  (Revised & { changes: TextChange[] }) | { faults: Fault[] }
>('inspect/revise');

/** Replies with null when no further flip is found. */
export const NEXT_FLIP = new Job<Inspected & { known: Placed[][]; attempt: number }, never, Placed[] | null>(
  'inspect/flip',
);

/** A job whose every report is its whole result so far. */
export type Section<Params, Data> = Job<Params, Data, null>;

export const LANDSCAPE: Section<Subject, Landscape> = new Job('inspect/landscape');
export const LOSS_MAP: Section<Inspected & { found: Placed[] }, LossMap> = new Job('inspect/loss-map');
export const SEARCH: Section<Inspected & { method: MethodName }, Iteration[]> = new Job('inspect/search');
export const DEPENDENCES: Section<Subject, Dependences> = new Job('inspect/dependences');
export const SWAP_ANSWERS: Section<Inspected, Dependences> = new Job('inspect/swap-answers');
