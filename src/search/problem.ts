// All that a search sees: numbered sites, numbered choices, a score and perhaps its gradient.
import type { LossKind } from '../core/losses.js';
import type { Random } from '../core/random.js';

export interface SearchSite {
  readonly takesWord: boolean;
  /** Whether the word replaces text, as opposed to being inserted. */
  readonly replaces: boolean;
  /** How many places of the text the word replaces. */
  readonly places: number;
  /** The legal choices, never none. At a site that takes a word, they index one list that all sites share. */
  readonly choices: readonly number[];
}

export interface Move {
  readonly site: number;
  readonly choice: number;
}

export type Candidate = readonly Move[];

/** Both losses of a candidate. Higher is always nearer the goal. */
export type Outcome = Readonly<Record<LossKind, number>>;

export interface Problem {
  readonly sites: readonly SearchSite[];
  /** For each word, the number of its sub-tokens. */
  readonly wordLengths: readonly number[];
  /** For each word, its sub-tokens as numbers. */
  readonly spellings: readonly (readonly number[])[];
  /** Words that the goal itself suggests. */
  readonly hints: readonly number[];
  /** The most moves in a candidate. */
  readonly k: number;
  readonly random: Random;
  /** The loss by which candidates are best ranked for this goal. */
  readonly guide: LossKind;
  readonly relaxed?: RelaxedProblem;
  /** A learned generator's moves, likeliest first. Asking costs no query. */
  readonly proposals?: () => Promise<readonly Move[]>;

  /** Set only while someone watches. A method that weighs its sites tells it before each scoring. */
  readonly onWeights?: (weights: { site: number; weight: number }[]) => void;

  /** Whether a move can join a candidate. */
  fits(candidate: Candidate, move: Move): boolean;
  /**
   * Scores in order, so put the likeliest first. The best candidate is remembered, and the search is ended by an
   * exception when the goal is reached or the budget is spent; a search therefore returns nothing.
   */
  score(candidates: readonly Candidate[]): Promise<Outcome[]>;
}

/** A candidate in which some further sites hold a mixture of words. */
export interface Point {
  readonly moves: Candidate;
  readonly mixtures: readonly Mixture[];
}

export interface Mixture {
  readonly site: number;
  /** The weight of the name that the site has now. If absent, that name gives way to a place of one token. */
  readonly kept?: number;
  /** The weight of each word; the site is blank if they are absent. */
  readonly weights?: Float32Array;
}

/** The loss's derivative by each of a mixture's weights, summed over the places where its word stands. */
export interface SiteSlope {
  readonly site: number;
  readonly kept: number;
  readonly weights: Float32Array;
  readonly places: number;
}

export interface RelaxedProblem {
  losses(points: readonly Point[], loss: LossKind): Promise<number[]>;
  slopes(points: readonly Point[], loss: LossKind): Promise<SiteSlope[][]>;
  /** The slope at every site that replaces text, from one pass over the unedited program. */
  slopesInPlace(loss: LossKind): Promise<SiteSlope[]>;
  /**
   * Ranks the words that could stand in for that of a candidate's last move, by a first-order estimate for each of
   * their sub-tokens. A word of another length gets minus infinity.
   */
  substitutes(candidate: Candidate, loss: LossKind): Promise<Float32Array>;
}

/** The paper's settings. Each method has its own defaults. */
export interface SearchSettings {
  /** Rounds for `ao`, steps for `jo`, candidates for `random`, `black-box` and `learned`, refinements of an edit for `auto`. */
  readonly iterations?: number;
  readonly stepSize?: number;
  /** The standard deviation of the smoothing noise. */
  readonly smoothing?: number;
  readonly samples?: number;
  readonly loss?: LossKind;
}

export type Search = (problem: Problem, settings: SearchSettings) => Promise<void>;
