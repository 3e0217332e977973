// The plain data with which the inspector takes a finding apart. Sites are numbered as in `Opening.sites`.
import type { Kind } from './kinds.js';
import type { Prediction, Variant, Verdict } from './results.js';

export interface SiteLabel {
  kind: Kind;
  line: number;
  name?: string;
  proven: boolean;
}

/** A site's number, with its word or the number of its fixed choice. */
export interface Placed {
  site: number;
  choice: string | number;
}

export interface Opening {
  sites: SiteLabel[];
  /** The finding's own edits. */
  edits: Placed[];
  /** The answer whose loss is shown: the target, or else the original prediction. */
  answer: string;
  /** The likeliest answers, as far as the model ranks them. */
  before: Prediction[];
  after: Prediction[];
  hasGradients: boolean;
  hasGenerator: boolean;
}

/** A validated variant, predicted afresh. */
export interface Revised extends Variant {
  after: Verdict;
  flipped: boolean;
  likeliest: Prediction[];
}

/** Why edits cannot be made. Without a site, the fault is in all of them together. */
export interface Fault {
  site?: number;
  reason: string;
}

/** The loss of single edits: one row for each site, and one column for each word. */
export interface LossMap {
  sites: number[];
  words: string[];
  /** The rows scored so far. A cell is null where the word is illegal. */
  rows: ({ loss: number; flipped: boolean } | null)[][];
}

/** One turn of a search: the candidates that it had scored together. */
export interface Iteration {
  /** Spent since the search began. */
  queries: number;
  /** The cross-entropy at the turn's best candidate. */
  loss: number;
  /** Whether that candidate meets the goal. */
  flipped: boolean;
  /** The method's own weights, or else the share of the candidates that edit each site. Absent sites weigh 0. */
  weights: { site: number; weight: number }[];
}

/** A function's statements in source order, which edges and swaps index. */
export interface Dependences {
  statements: { line: number; text: string; depth: number }[];
  edges: { from: number; to: number; kind: DependenceKind; name?: string }[];
  /** Each statement and the next one of its block. */
  swaps: Swap[];
  /** How many statements at the end of a long function are left out. */
  omitted: number;
}

export type DependenceKind = 'read-after-write' | 'write-after-read' | 'write-after-write' | 'control';

export interface Swap {
  first: number;
  second: number;
  status: 'proved' | 'unproven' | 'refused';
  /** For all but a proved one. */
  reason?: string;
  /** The model's answer after this swap alone, once it has been asked. */
  prediction?: string;
}

/** The most queries that one press of a button may spend on a model behind a command or a URL. */
export const PAID_QUERIES = 100;
