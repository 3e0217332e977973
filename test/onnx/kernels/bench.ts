import { Random } from '../../../src/core/random.js';
import { GraphBuilder } from '../../../src/onnx/builder.js';
import {
  ARRAYS,
  floats,
  integers,
  longs,
  sizeOf,
  type Attribute,
  type ElementType,
  type Tensor,
} from '../../../src/onnx/graph.js';

/** Writes one case, with seeded operands. */
export class Bench extends GraphBuilder {
  readonly feeds: Record<string, Tensor> = {};
  private readonly random = new Random(1);
  private count = 0;

  /** A float input. */
  x(...dims: number[]): string {
    return this.fed(floats(dims, this.numbers(dims, -1, 1)));
  }

  /** A float constant. */
  w(...dims: number[]): string {
    return this.held(floats(dims, this.numbers(dims, -1, 1)));
  }

  /** The units of quantised weights. */
  units(...dims: number[]): string {
    return this.held(floats(dims, this.numbers(dims, 0.005, 0.01)));
  }

  /** Quantised weights. Bytes of `int8` keep to 7 bits, past which some processors' kernels saturate. */
  q(type: 'uint8' | 'int8' | 'int4' | 'uint4', ...dims: number[]): string {
    const [low, high] = type === 'int8' ? [-63, 63] : [0, 256];
    const length = Math.ceil(sizeOf(dims) / (type.endsWith('4') ? 2 : 1));
    return this.held({ type, dims, data: new ARRAYS[type](this.numbers([length], low, high)) });
  }

  /** An input of whole numbers. */
  whole(type: Extract<ElementType, 'int32' | 'int64'>, dims: number[], ...values: number[]): string {
    return this.fed(type === 'int32' ? integers(dims, Int32Array.from(values)) : longs(dims, values));
  }

  /** Two rows of three tokens. */
  ids = (type: 'int32' | 'int64') => this.whole(type, [2, 3], 3, 0, 2, 1, 1, 3);
  mask = (type: 'int32' | 'int64') => this.whole(type, [2, 3], 1, 1, 1, 1, 1, 0);

  private numbers(dims: number[], low: number, high: number): Float32Array {
    return new Float32Array(sizeOf(dims)).map(() => low + this.random.uniform() * (high - low));
  }

  private held(tensor: Tensor): string {
    return this.constant(`weight ${this.count++}`, tensor);
  }

  private fed(tensor: Tensor): string {
    const name = this.input(`input ${this.count++}`, tensor.type, tensor.dims);
    this.feeds[name] = tensor;
    return name;
  }
}

export interface KernelCase {
  readonly write: (b: Bench, op: string) => string | string[];
  readonly opset?: number;
  /** Wider where the kernel rounds activations, which the twin does not. */
  readonly tolerance?: number;
}

export const node = (
  operands: (b: Bench) => string[],
  attributes: Record<string, Attribute> = {},
): KernelCase => ({
  write: (b, op) => b.op(op, operands(b), attributes),
});

export const atOpset = (opset: number, ...cases: KernelCase[]) =>
  cases.map((sample) => ({ ...sample, opset }));
export const rounding = (...cases: KernelCase[]) => cases.map((sample) => ({ ...sample, tolerance: 0.02 }));
