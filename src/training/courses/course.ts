import type { StoredModel } from '../../models/folder.js';
import type { Graph } from '../../onnx/graph.js';
import type { Feeds } from '../../onnx/session.js';
import type { Recipe } from '../checkpoint.js';

export interface Sized {
  readonly tokens: readonly unknown[];
}

/** All that a training run knows about a task and its data. */
export interface Course<Model extends StoredModel, Example extends Sized> {
  /** Changes whenever the data does. */
  readonly digest: string;
  /** The examples in an epoch. */
  readonly size: number;
  /** The model to start from, unless the user names another or asks for a width. */
  readonly parent?: string;
  /** `started` is the architecture of a run that resumes. */
  defaults(
    parent?: StoredModel,
    started?: Recipe['architecture'],
  ): Pick<Recipe, 'architecture' | 'batchSize' | 'width' | 'layers'> & { epochs: number };
  firstModel(recipe: Recipe, parent?: StoredModel): Model | Promise<Model>;
  lessons(model: Model): Lessons<Example>;
}

/** The data as one model reads it. */
export interface Lessons<Example> {
  /** Its one output is each example's loss. */
  readonly objective: Graph;
  example(index: number): Example;
  /** Two of these make feeds in which every dimension is larger than 1, as the differentiator's probe needs. */
  readonly sample: Example;
  feeds(examples: readonly Example[]): Feeds;
}
