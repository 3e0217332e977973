import { range } from '../../core/lists.js';
import { GraphBuilder } from '../../onnx/builder.js';
import { floats } from '../../onnx/graph.js';
import type { Workload } from '../../onnx/timing.js';

const [TOKENS, WIDTH, LAYERS] = [512, 768, 8];

/** Stands for a hub model in the probe of devices, to which gigabytes of weights would have to be copied. */
export function typicalWorkload(threads?: number): Workload {
  const g = new GraphBuilder();
  const weights = g.constant('weights', floats([WIDTH, WIDTH]));
  const output = range(LAYERS).reduce(
    (hidden) => g.op('Tanh', [g.matMul(hidden, weights)]),
    g.input('hidden', 'float32', [TOKENS, WIDTH]),
  );
  return { graph: g.build([output]), feeds: { hidden: floats([TOKENS, WIDTH]) }, threads };
}
