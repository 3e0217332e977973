import { range } from '../../core/lists.js';
import type { GraphBuilder } from '../builder.js';
import type { Node } from '../graph.js';

/** What a rule knows about the node that it differentiates. */
export interface Step {
  readonly g: GraphBuilder;
  readonly node: Node;
  /** The node's first and second inputs, and its first output. */
  readonly a: string;
  readonly b: string;
  readonly y: string;
  /** The gradient of the first output. */
  readonly dy: string;
  /** The gradient of each output, with zeros for one that the loss does not use. */
  readonly outputGradients: () => string[];
  /** Whether a node with this operator reads the first output. */
  readonly isReadBy: (op: string) => boolean;
  /** A value's dimensions in the probe run. Only ranks and sizes of 1 hold for other inputs. */
  readonly dims: (value: string) => readonly number[];
}

/** One entry for each input that has a gradient. An entry is called only if that gradient is needed. */
export type Rule = (step: Step) => ((() => string) | undefined)[];

export function integerAttribute({ node }: Step, name: string, fallback: number): number {
  const value = node.attributes[name];
  return typeof value === 'number' ? value : fallback;
}

export function floatAttribute({ node }: Step, name: string, fallback: number): number {
  const value = node.attributes[name];
  return typeof value === 'object' && 'float' in value ? value.float : fallback;
}

/** The node's `axis`, counted from the front of its first input. */
export function axisOf(step: Step, fallback: number): number {
  const axis = integerAttribute(step, 'axis', fallback);
  return axis < 0 ? axis + step.dims(step.a).length : axis;
}

/** Sums `gradient`, whose dimensions are `full`, over the axes along which a value of `dims` was broadcast. */
export function sumBroadcast(
  g: GraphBuilder,
  gradient: string,
  full: readonly number[],
  dims: readonly number[],
): string {
  const added = full.length - dims.length;
  const stretched = range(dims.length).filter((axis) => dims[axis] === 1 && full[added + axis] !== 1);
  const trimmed = added ? g.sum(gradient, range(added), false) : gradient;
  return stretched.length ? g.sum(trimmed, stretched, true) : trimmed;
}

/** Brings a gradient shaped like the node's output back to the shape of one of its inputs. */
export function unbroadcast({ g, y, dims }: Step, gradient: string, input: string): string {
  return sumBroadcast(g, gradient, dims(y), dims(input));
}
