// The plain data that the library returns, the command line prints as JSON and the editor shows.
import type { Kind } from './kinds.js';

/** One edit, described for a person. Lines count from 1 in the original file. */
export interface Edit {
  kind: Kind;
  line: number;
  from?: string;
  to?: string;
  /** Whether the file alone proves that behaviour is unchanged. */
  proven: boolean;
}

/** A whole file with edits made. Every other byte is as it was. */
export interface Variant {
  source: string;
  edits: Edit[];
}

export interface Prediction {
  /** For a summarizer, lower-case sub-tokens joined by spaces. */
  prediction: string;
  /** The probability that the model gives its prediction. */
  confidence: number;
}

export interface Verdict extends Prediction {
  /** The cross-entropy of the original prediction, or of the target when there is one. */
  loss: number;
}

/** The end of a function that did not fit the model. */
export interface Unseen {
  /** The first line of the original file that the model did not read whole. */
  fromLine: number;
  tokens: number;
}

/** `source` and `edits` are the flip, or the closest attempt when there is none. */
export interface AttackResult extends Variant {
  function: string;
  line: number;
  before: Verdict;
  after: Verdict;
  flipped: boolean;
  /**
   * Why the search ended. `unnoticed`: no edit on offer changes what the model reads. A flip that has one of the last
   * three may have more edits than it needs.
   */
  stopped: 'flipped' | 'finished' | 'unnoticed' | 'budget' | 'timeout' | 'cancelled';
  unseen?: Unseen;
  /** Why the model was attacked as it was, such as the operator that left it without gradients. */
  note?: string;
  /** Programs that went through the model during the search, forward or forward and backward. */
  queries: number;
  seconds: number;
  model: string;
  method: string;
  device: string;
}

export interface AttackProgress {
  queries: number;
}

/** The loss at `embeddings + alpha * sign(gradient) + beta * Rademacher`. Grids are indexed `[beta][alpha]`. */
export interface Landscape {
  /** The values of alpha and of beta, as fractions of a typical embedding coordinate. The middle one is 0. */
  steps: number[];
  raw: number[][];
  /** The original answer's lead over its closest rival, in log-probability. */
  margins: number[][];
  /** Where the model's answer is no longer the original one. */
  flipped: boolean[][];
  /** The mean loss over `samples` noisy copies of each point. Absent until the first sample is in. */
  smoothed?: number[][];
  samples: number;
  done: boolean;
}
