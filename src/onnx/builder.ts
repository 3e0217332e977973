import {
  floats,
  longs,
  OPSET,
  TYPE_CODES,
  type Attribute,
  type ElementType,
  type Graph,
  type Node,
  type Port,
  type Subgraph,
  type Tensor,
} from './graph.js';
import { prune } from './surgery.js';

/** The name of a value in the graph, or a number that stands for a float constant. */
export type Operand = string | number;
type Attributes = Record<string, Attribute>;

/** Writes a graph, or adds to one. Each method adds a node and returns the name of its result. */
export class GraphBuilder {
  private readonly opset: number;
  private readonly inputs: Port[];
  private readonly constants: Map<string, Tensor>;
  private readonly nodes: Node[];
  private readonly taken: Set<string>;

  constructor(base?: Graph) {
    this.opset = base?.opset ?? OPSET;
    this.inputs = [...(base?.inputs ?? [])];
    this.constants = new Map(base?.constants);
    this.nodes = [...(base?.nodes ?? [])];
    this.taken = new Set(this.nodes.flatMap((node) => node.outputs));
  }

  /** The part of the graph that `outputs` need. */
  build(outputs: readonly string[]): Graph {
    const { opset, inputs, constants, nodes } = this;
    return prune({ opset, inputs, outputs, constants, nodes });
  }

  input(name: string, type: ElementType, dims: Port['dims']): string {
    this.inputs.push({ name, type, dims });
    return name;
  }

  constant(name: string, tensor: Tensor): string {
    this.constants.set(name, tensor);
    return name;
  }

  /** A list of 64-bit integers, the form in which operators take axes and shapes. */
  list(...values: number[]): string {
    return this.constant(`[${values.join()}]`, longs([values.length], values));
  }

  /** The tensor behind a name, if that is a constant's. */
  known(name: string): Tensor | undefined {
    return this.constants.get(name);
  }

  /** The node that computes a value. */
  producerOf(name: string): Node | undefined {
    return this.nodes.findLast(({ outputs }) => outputs.includes(name));
  }

  append(node: Node): void {
    this.nodes.push(node);
  }

  /** Takes back the nodes from `start` on, to put them in a subgraph or to write them anew. Their names stay taken. */
  takeNodes(start = 0): Node[] {
    return this.nodes.splice(start);
  }

  /** The graph within that `write` adds. */
  subgraph(inputs: readonly string[], write: () => readonly string[]): Subgraph {
    const start = this.nodes.length;
    const outputs = write().map((value) => this.op('Identity', [value]));
    return { inputs, outputs, nodes: this.takeNodes(start) };
  }

  op(op: string, operands: readonly Operand[], attributes: Attributes = {}): string {
    return this.multiple(op, operands, 1, attributes)[0]!;
  }

  multiple(
    op: string,
    operands: readonly Operand[],
    outputCount: number,
    attributes: Attributes = {},
  ): string[] {
    const outputs = Array.from({ length: outputCount }, () => this.freshName(op));
    this.nodes.push({ op, inputs: operands.map((operand) => this.nameOf(operand)), outputs, attributes });
    return outputs;
  }

  /** Gives a value a name of the caller's choice, for an output or a place to cut. */
  named(name: string, value: string): string {
    this.nodes.push({ op: 'Identity', inputs: [value], outputs: [name], attributes: {} });
    this.taken.add(name);
    return name;
  }

  /**
   * A loop along the first axis of `sequences`. `step` gets the states and then one item of each sequence, and returns
   * the next states and then any items to keep. The results are the last states, and then the kept sequences.
   */
  scan(
    states: readonly string[],
    sequences: readonly string[],
    isBackwards: boolean,
    step: (...values: string[]) => string[],
  ): string[] {
    const inputs = [...states, ...sequences].map(() => this.freshName('item'));
    const body = this.subgraph(inputs, () => step(...inputs));
    const directions = (count: number) => new Array<number>(count).fill(Number(isBackwards));
    return this.multiple('Scan', [...states, ...sequences], body.outputs.length, {
      body,
      num_scan_inputs: sequences.length,
      scan_input_directions: directions(sequences.length),
      scan_output_directions: directions(body.outputs.length - states.length),
    });
  }

  add = (a: Operand, b: Operand) => this.op('Add', [a, b]);
  sub = (a: Operand, b: Operand) => this.op('Sub', [a, b]);
  mul = (a: Operand, b: Operand) => this.op('Mul', [a, b]);
  div = (a: Operand, b: Operand) => this.op('Div', [a, b]);
  matMul = (a: string, b: string) => this.op('MatMul', [a, b]);
  transpose = (x: string, perm: readonly number[]) => this.op('Transpose', [x], { perm });
  reshape = (x: string, ...dims: number[]) => this.op('Reshape', [x, this.list(...dims)]);
  reshapeLike = (x: string, like: string) => this.op('Reshape', [x, this.shape(like)]);
  unsqueeze = (x: string, ...axes: number[]) => this.op('Unsqueeze', [x, this.list(...axes)]);
  cast = (x: string, type: ElementType) => this.op('Cast', [x], { to: TYPE_CODES[type] });
  concat = (parts: readonly string[], axis = 0) => this.op('Concat', parts, { axis });
  zerosLike = (x: string) => this.op('ConstantOfShape', [this.shape(x)]);

  /** The dimensions of `x` from `start` up to `end`. */
  shape(x: string, range: { start?: number; end?: number } = {}): string {
    return this.op('Shape', [x], range);
  }

  /** The size of one axis of `x`, as a list of one. */
  size(x: string, axis: number): string {
    return this.shape(x, axis === -1 ? { start: axis } : { start: axis, end: axis + 1 });
  }

  /** A list of dimensions, of which some are computed. */
  dims(...sizes: Operand[]): string {
    return this.concat(sizes.map((size) => (typeof size === 'number' ? this.list(size) : size)));
  }

  /** 0, 1, 2... along one axis of `x`. */
  positions(x: string, axis: number): string {
    const bounds = [this.list(0), this.size(x, axis), this.list(1)];
    return this.op(
      'Range',
      bounds.map((bound) => this.reshape(bound)),
    );
  }

  /** Sums over `axes`, or over everything when there are none. */
  sum(x: string, axes: readonly number[], keepDims: boolean): string {
    return this.op('ReduceSum', axes.length ? [x, this.list(...axes)] : [x], { keepdims: Number(keepDims) });
  }

  private nameOf(operand: Operand): string {
    return typeof operand === 'string'
      ? operand
      : this.constant(`${operand}f`, floats([], Float32Array.of(operand)));
  }

  private freshName(op: string): string {
    let serial = this.taken.size;
    while (this.taken.has(`${op}:${serial}`)) serial++;
    this.taken.add(`${op}:${serial}`);
    return `${op}:${serial}`;
  }
}
