import type { Device } from '../core/devices.js';
import type { LossKind } from '../core/losses.js';
import type { Prediction } from '../core/results.js';
import type { Program } from '../core/source.js';
import type { Span } from '../core/span.js';
import type { Task } from '../core/tasks.js';
import type { Anchor } from './generator/inputs.js';

/** All that an attack knows about a model. */
export interface Model {
  readonly name: string;
  readonly task: Task;
  readonly device: Device;
  /** The only languages that it takes, if it does not take them all. */
  readonly languages?: readonly string[];
  /** Every answer that it can give, where they are listed in its own files. */
  readonly labels?: readonly string[];
  /** Absent for a model that can only be queried. */
  readonly gradients?: Gradients;
  readonly generator?: Proposer;
  /** What a user should know of how this model is attacked, such as the operator that denies it gradients. */
  readonly note?: string;
  /** What `doctor` prints, by heading: labels, length limit and the like. */
  readonly facts?: Readonly<Record<string, string>>;

  /** A model that waits on another process rejects with the reason of `signal` when that aborts. */
  predict(programs: readonly Program[], signal?: AbortSignal): Promise<Prediction[]>;
  /** How well each program supports one answer. */
  score(programs: readonly Program[], answer: string, signal?: AbortSignal): Promise<Score[]>;
  /**
   * Up to `count` answers for a program that has been predicted, likeliest first. It spends no paid query, and gives
   * none where the model has no ranking at hand.
   */
  likeliest?(program: Program, count: number): Promise<Prediction[]>;
  /** Writes an answer as the model would give it, or throws an `InputError` if it never could. */
  normalize(answer: string): string;
  /** What the model reads of a program. Programs that read the same get the same answer. */
  reading(program: Program): string;
  /** Where in its source a program passes the model's length limit, and by how many tokens. */
  overflow(program: Program): { offset: number; tokens: number } | undefined;

  /** Does the set-up that the first attack would otherwise wait for. Later calls cost nothing. */
  warmUp(needs?: { readonly gradients: boolean }): Promise<void>;
  close(): Promise<void>;
}

/** Has learned which edits move one model. Asking it costs no query. */
export interface Proposer {
  /** The words that it knows, and the numbers of the fixed choices. */
  readonly choices: readonly string[];
  /** In one pass, the log-probability of each of `choices` at each anchor, anchor by anchor. */
  propose(source: string, anchors: readonly Anchor[], answer: string): Promise<Float32Array>;
}

export interface Score {
  /** The cross-entropy of the answer. */
  readonly loss: number;
  /** The answer's lead in log-probability over its closest rival. It is the prediction if this is positive. */
  readonly margin: number;
}

export interface Gradients {
  /** Makes the loss of an answer a smooth function of mixtures of `words`. */
  relax(words: readonly string[], answer: string): Relaxation;
  /** The loss of an answer as a function of one program's embeddings. */
  neighbourhood(program: Program, answer: string): Promise<Neighbourhood>;
}

/** A program in which some places hold a weighted mixture of words. */
export interface Blend {
  readonly program: Program;
  readonly holes: readonly Hole[];
}

export interface Hole {
  readonly spans: readonly Span[];
  /** The weight of the text that stands there. */
  readonly kept: number;
  /** The weight of each word; all zero if absent. */
  readonly weights?: Float32Array;
}

/** The loss's derivative by each of a hole's weights. */
export interface Slope {
  readonly kept: number;
  readonly weights: Float32Array;
}

export interface Relaxation {
  losses(blends: readonly Blend[], loss: LossKind): Promise<number[]>;
  /** For each blend, one slope for each hole. */
  slopes(blends: readonly Blend[], loss: LossKind): Promise<Slope[][]>;
}

export interface Neighbourhood {
  readonly embeddings: Float32Array;
  /** Of the cross-entropy. */
  readonly gradient: Float32Array;
  score(points: readonly Float32Array[]): Promise<Score[]>;
}
