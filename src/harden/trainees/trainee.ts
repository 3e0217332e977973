import type { Program } from '../../core/source.js';
import type { Model } from '../../models/index.js';
import type { Graph } from '../../onnx/graph.js';
import type { Feeds } from '../../onnx/session.js';
import type { State } from '../../training/optimizer.js';
import type { Weighing } from './pair-loss.js';

/** A function, the same function after some edits, and the answer that is right for both. */
export interface Pair {
  readonly clean: Program;
  readonly edited: Program;
  readonly truth: string;
}

/** All that hardening knows about a kind of model. */
export interface Trainee extends Pick<Model, 'name' | 'task' | 'languages' | 'normalize'> {
  /** Where the original is. */
  readonly folder: string;
  /** Tells this model from any other. */
  readonly digest: string;
  readonly defaults: { batchSize: number; learningRate: number; limit: number };
  /** Each worker holds its own copy of the weights and of their gradients. */
  readonly mostWorkers: number;
  /** The graph to lower, with the original's weights. Its rows are each pair's clean function and then its edited one. */
  objective(weighing: Weighing): Graph;
  /** For one run of the graph, or for several if the pairs would take too much memory at once. */
  feeds(pairs: readonly Pair[]): Feeds[];
  /** Feeds in which every dimension is larger than 1. */
  probe(): Feeds;
  lengthOf(program: Program): number;
  /** The model with other weights, to attack. It may use the folder `scratch`. Close it before opening the next. */
  open(weights: State, scratch: string): Promise<Model>;
  save(weights: State, folder: string): Promise<void>;
}
