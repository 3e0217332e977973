// Low-rank adapters: an adapted projection gives x W + x down up, and only the two thin matrices are trained.
import { Random } from '../../core/random.js';
import { WEIGHT_PREFIX } from '../../models/words/ports.js';
import { GraphBuilder } from '../../onnx/builder.js';
import { floats, type Graph, type Tensor } from '../../onnx/graph.js';
import { digestOf } from '../../onnx/stored-weights.js';
import type { State } from '../../training/optimizer.js';
import { LOGITS, type Anatomy, type Projection } from './anatomy.js';

/** int64 [picks]: the tokens after which logits are wanted, counted through the batch row by row. */
export const PICKS = 'picked tokens';
/** float [1, picks, vocabulary]: the policy's logits, at its temperature. */
export const SCORES = 'tempered logits';

const namesOf = (index: number) => ({
  down: `${WEIGHT_PREFIX}${index} down`,
  up: `${WEIGHT_PREFIX}${index} up`,
});

/** With `up` at zero, the policy begins as the model. */
export function firstAdapters(adapted: readonly Projection[], rank: number, seed: number): State {
  const random = new Random(seed);
  return new Map(
    adapted.flatMap(({ from, to }, index) => {
      const { down, up } = namesOf(index);
      const noise = new Float32Array(from * rank).map(() => random.normal() / Math.sqrt(from));
      return [
        [down, floats([from, rank], noise)],
        [up, floats([rank, to])],
      ];
    }),
  );
}

/** Without the optimizer's running means. */
export const adaptersIn = (state: State): State =>
  new Map([...state].filter(([name]) => name.startsWith(WEIGHT_PREFIX)));

/** The one graph from which both the sampler and the gradient are cut. Its first output is `SCORES`. */
export function splice(
  graph: Graph,
  { adapted, head }: Anatomy,
  adapters: State,
  temperature: number,
): Graph {
  const g = new GraphBuilder({ ...graph, constants: new Map([...graph.constants, ...adapters]) });
  const indices = new Map(adapted.map(({ node }, index) => [node, index]));
  for (const node of g.takeNodes()) {
    const [x = '', ...others] = node.inputs;
    const index = indices.get(node);
    if (index !== undefined) {
      const { down, up } = namesOf(index);
      const frozen = g.op(node.op, node.inputs, node.attributes);
      g.named(node.outputs[0]!, g.add(frozen, g.matMul(g.matMul(x, down), up)));
    } else if (node === head) {
      const tokens = g.op('Flatten', [x], { axis: -1 });
      const picked = g.op('Gather', [tokens, g.input(PICKS, 'int64', ['picks'])]);
      g.append({ ...node, inputs: [g.op('Reshape', [picked, leadingOne(g, picked)]), ...others] });
    } else g.append(node);
  }
  const scores = g.named(SCORES, temperature === 1 ? LOGITS : g.div(LOGITS, temperature));
  return g.build([scores, ...graph.outputs.filter((name) => name !== LOGITS)]);
}

/** Unsqueeze would do, but it takes its axes one way before opset 13 and another after. */
const leadingOne = (g: GraphBuilder, x: string) => g.dims(1, g.shape(x));

/** Each adapted matrix with its adapter added in, by the digest of the original. */
export function merged(adapted: readonly Projection[], adapters: State): Map<string, Tensor> {
  return new Map(
    adapted.map(({ weight, isTransposed, from, to }, index) => {
      const names = namesOf(index);
      const [down, up] = [
        adapters.get(names.down)!.data as Float32Array,
        adapters.get(names.up)!.data as Float32Array,
      ];
      const rank = up.length / to;
      const data = weight.data.map((value, at) => {
        const row = isTransposed ? at % from : Math.floor(at / to);
        const column = isTransposed ? Math.floor(at / from) : at % to;
        let sum = value;
        for (let r = 0; r < rank; r++) sum += down[row * rank + r]! * up[r * to + column]!;
        return sum;
      });
      return [digestOf(weight), floats(weight.dims, data)];
    }),
  );
}
