import { setOf } from '../../core/collections.js';
import type { GraphBuilder } from '../builder.js';
import type { Attribute, Node, Port, Tensor } from '../graph.js';

/** Returns the values that stand for the node's outputs, or nothing to keep the node. */
export type Lowering = (step: Step) => string | readonly string[] | undefined;

/** What a lowering knows about the graph around its node. */
export interface Surroundings {
  readonly g: GraphBuilder;
  /** The opset that the node was written for. */
  readonly opset: number;
  readonly ports: readonly Port[];
  /** The values that were the cache of keys and values. */
  readonly empty: ReadonlySet<string>;
}

/** Attributes that choose a kernel's precision or use of memory, and leave its formula alone. */
const HINTS = setOf(`accuracy_level mask_index_type past_present_share_buffer precision round_mode saturate
  softmax_precision stash_type`);

/**
 * One node being lowered. It notes what the lowering reads, because operators gain options with every release, and
 * one that was passed over would give the gradient of another model.
 */
export class Step {
  readonly g: GraphBuilder;
  private readonly read = new Set<string>();
  private readonly refused: string[] = [];

  constructor(
    readonly node: Node,
    readonly around: Surroundings,
  ) {
    this.g = around.g;
  }

  /** Names the inputs in order. One that is left out, or is an empty cache, is ''. */
  inputs<Name extends string>(...names: Name[]): Record<Name, string> {
    const given = this.node.inputs.map((input) => (this.around.empty.has(input) ? '' : input));
    given.forEach((input, i) => this.refuseIf(input && i >= names.length, `input ${i + 1}`));
    return Object.fromEntries(names.map((name, i) => [name, given[i] ?? ''])) as Record<Name, string>;
  }

  attribute(name: string): Attribute | undefined {
    this.read.add(name);
    return this.node.attributes[name];
  }

  integer(name: string, fallback = 0): number {
    return (this.attribute(name) as number | undefined) ?? fallback;
  }

  integers(name: string): readonly number[] | undefined {
    return this.attribute(name) as readonly number[] | undefined;
  }

  float(name: string, fallback = 0): number {
    return (this.attribute(name) as { float: number } | undefined)?.float ?? fallback;
  }

  /** Adds a constant that stands for this node's own `role`. */
  constant(role: string, tensor: Tensor): string {
    // Constants all go to the outermost graph, and two branches may each use one name for a value of their own.
    let name = `${role} of ${this.node.outputs[0]}`;
    while (this.g.known(name)) name += "'";
    return this.g.constant(name, tensor);
  }

  /** The sum of the terms that are there. */
  plus(...terms: string[]): string {
    return terms.reduce((total, term) => (total && term ? this.g.add(total, term) : total || term), '');
  }

  refuseIf(condition: unknown, feature: string): void {
    if (condition) this.refused.push(feature);
  }

  /** What the node asks for and the lowering did not do. */
  get unmet(): string[] {
    const isOff = (value: Attribute) =>
      value === 0 || value === 'NONE' || (typeof value === 'object' && 'float' in value && !value.float);
    const unread = Object.entries(this.node.attributes).filter(
      ([name, value]) => !this.read.has(name) && !HINTS.has(name) && !isOff(value),
    );
    return [...this.refused, ...unread.map(([name]) => name)];
  }
}
