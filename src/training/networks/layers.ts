import type { Random } from '../../core/random.js';
import { WEIGHT_PREFIX } from '../../models/summarizer/ports.js';
import { GraphBuilder } from '../../onnx/builder.js';
import { floats } from '../../onnx/graph.js';

/** Low enough to vanish in a softmax. */
const NEVER = -1e4;

/** Ends the name of each hidden layer's matrix, which the optimizer treats apart. */
export const MATRIX_SUFFIX = '/matrix';

/** A graph builder that also makes freshly initialised layers. */
export class NetworkBuilder extends GraphBuilder {
  constructor(private readonly random: Random) {
    super();
  }

  weight(name: string, dims: readonly number[], deviation: number, mean = 0): string {
    const tensor = floats(dims);
    tensor.data.set(tensor.data.map(() => mean + deviation * this.random.normal()));
    return this.constant(WEIGHT_PREFIX + name, tensor);
  }

  linear(name: string, x: string, from: number, to: number, gain = 1): string {
    return this.matMul(x, this.weight(name + MATRIX_SUFFIX, [from, to], gain / Math.sqrt(from)));
  }

  normalize(name: string, x: string, width: number): string {
    return this.op('LayerNormalization', [x, this.weight(`${name}/scale`, [width], 0, 1)]);
  }

  /** 0, 1, 2... along the second axis of `x`. */
  positions(x: string): string {
    const scalar = (list: string) => this.reshape(list);
    return this.op('Range', [this.list(0), this.shape(x, { start: 1, end: 2 }), this.list(1)].map(scalar));
  }

  /** Added to attention scores, hides the places where `condition` holds. */
  mask(condition: string): string {
    return this.mul(this.cast(condition, 'float32'), NEVER);
  }
}
