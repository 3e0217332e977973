import type { Random } from '../../core/random.js';
import { PORTS, WEIGHT_PREFIX } from '../../models/words/ports.js';
import { GraphBuilder } from '../../onnx/builder.js';
import { floats } from '../../onnx/graph.js';

/** Low enough to vanish in a softmax. */
const NEVER = -1e4;

/** Ends the name of each hidden layer's matrix, which the optimizer treats apart. */
export const MATRIX_SUFFIX = '/matrix';

export interface NetworkSize {
  readonly width: number;
  readonly layers: number;
}

/** A graph builder that also makes freshly initialised layers. */
export class NetworkBuilder extends GraphBuilder {
  constructor(private readonly random: Random) {
    super();
  }

  /** `padding` is a mask of shape [batch, 1, length]. */
  sourceInputs() {
    const words = this.input(PORTS.words, 'int32', ['batch', 'length']);
    const glue = this.input(PORTS.glue, 'int32', ['batch', 'length']);
    const padding = this.unsqueeze(this.mask(this.op('Not', [this.cast(glue, 'bool')])), 1);
    return { words, glue, padding };
  }

  summarizerInputs() {
    return { ...this.sourceInputs(), prefix: this.input(PORTS.prefix, 'int32', ['batch', 'steps']) };
  }

  weight(name: string, dims: readonly number[], deviation: number, mean = 0): string {
    const tensor = floats(dims);
    tensor.data.set(tensor.data.map(() => mean + deviation * this.random.normal()));
    return this.constant(WEIGHT_PREFIX + name, tensor);
  }

  table(name: string, rows: number, width: number, gain: number): string {
    return this.weight(name, [rows, width], gain / Math.sqrt(width));
  }

  linear(name: string, x: string, from: number, to: number, gain = 1): string {
    return this.matMul(x, this.weight(name + MATRIX_SUFFIX, [from, to], gain / Math.sqrt(from)));
  }

  normalize(name: string, x: string, width: number): string {
    return this.op('LayerNormalization', [x, this.weight(`${name}/scale`, [width], 0, 1)]);
  }

  /** Added to attention scores, hides the places where `condition` holds. */
  mask(condition: string): string {
    return this.mul(this.cast(condition, 'float32'), NEVER);
  }
}
