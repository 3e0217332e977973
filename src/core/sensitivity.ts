import type { Prediction } from './results.js';
import type { Span } from './span.js';

/** How far renaming one variable, and nothing else, moves a model. */
export interface Sensitivity {
  name: string;
  /** Where the name stands, counted from the start of the function's text. */
  places: Span[];
  tried: number;
  /** The worst first. */
  worst: TriedName[];
}

export interface TriedName extends Prediction {
  name: string;
  flipped: boolean;
  /** How much the cross-entropy of the original prediction grows. */
  lossRise: number;
}
