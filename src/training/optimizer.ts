// One update of every weight, as an ONNX graph: Muon for the hidden matrices, AdamW for the rest.
import { GraphBuilder } from '../onnx/builder.js';
import { gradientOf } from '../onnx/gradients/differentiate.js';
import { floats, type Graph, type Tensor } from '../onnx/graph.js';
import { Session, type Feeds } from '../onnx/session.js';
import { MATRIX_SUFFIX } from './networks/layers.js';

/** The weights and the optimizer's running means, by name. */
export type State = ReadonlyMap<string, Tensor>;

const MUON = { rate: 0.008, momentum: 0.95, decay: 0.1 };
const ADAM = { rate: 0.003, momentum: 0.9, squareMomentum: 0.99, decay: 0.1, epsilon: 1e-9 };

/** AdamW's learning rate when `rate` is 1. */
export const FULL_LEARNING_RATE = ADAM.rate;

const next = (name: string) => `next ${name}`;

export class Optimizer {
  private constructor(
    private readonly graph: Graph,
    private readonly session: Session,
  ) {}

  static async open(weights: State, threads?: number): Promise<Optimizer> {
    const graph = updateGraph(weights);
    return new Optimizer(graph, await Session.open(graph, { threads }));
  }

  /** `step` counts from 0, and `rate` scales the learning rates. Running means that `state` lacks start at zero. */
  async update(state: State, gradients: Feeds, step: number, rate: number): Promise<State> {
    const scalar = (value: number) => floats([], Float32Array.of(value));
    const unbias = Math.sqrt(1 - ADAM.squareMomentum ** (step + 1)) / (1 - ADAM.momentum ** (step + 1));
    const carried = this.graph.inputs.filter(({ name }) => this.graph.outputs.includes(next(name)));
    const outputs = await this.session.run({
      ...Object.fromEntries(
        carried.map(({ name, dims }) => [name, state.get(name) ?? floats(dims as number[])]),
      ),
      ...gradients,
      rate: scalar(rate),
      unbias: scalar(unbias),
    });
    return new Map(carried.map(({ name }) => [name, outputs.tensor(next(name))]));
  }

  close(): Promise<void> {
    return this.session.close();
  }
}

function updateGraph(weights: State): Graph {
  const g = new GraphBuilder();
  const rate = g.input('rate', 'float32', []);
  const unbias = g.input('unbias', 'float32', []);
  const outputs: string[] = [];
  const blend = (old: string, fresh: string, keep: number) => g.add(g.mul(old, keep), g.mul(fresh, 1 - keep));

  for (const [name, { dims }] of weights) {
    const gradient = g.input(gradientOf(name), 'float32', dims);
    const runningMean = (label: string, of: string, keep: number) => {
      const state = g.input(`${label} of ${name}`, 'float32', dims);
      outputs.push(g.named(next(state), blend(state, of, keep)));
      return next(state);
    };
    const descend = (direction: string, settings: { rate: number; decay: number }) => {
      const weight = g.input(name, 'float32', dims);
      const change = g.mul(g.add(direction, g.mul(weight, settings.decay)), g.mul(rate, settings.rate));
      outputs.push(g.named(next(name), g.sub(weight, change)));
    };

    if (name.endsWith(MATRIX_SUFFIX)) {
      const [from = 1, to = 1] = dims;
      const lookAhead = blend(runningMean('mean', gradient, MUON.momentum), gradient, MUON.momentum);
      descend(g.mul(orthogonalize(g, lookAhead, from > to), Math.sqrt(Math.max(1, to / from))), MUON);
    } else {
      const mean = runningMean('mean', gradient, ADAM.momentum);
      const square = runningMean('mean square', g.mul(gradient, gradient), ADAM.squareMomentum);
      descend(g.div(g.mul(mean, unbias), g.add(g.op('Sqrt', [square]), ADAM.epsilon)), ADAM);
    }
  }
  return g.build(outputs);
}

/** Brings all singular values near 1, by five Newton-Schulz steps with Muon's published coefficients. */
function orthogonalize(g: GraphBuilder, matrix: string, isTall: boolean): string {
  const flip = (x: string) => (isTall ? g.transpose(x, [1, 0]) : x);
  const norm = g.op('Sqrt', [g.sum(g.mul(matrix, matrix), [], false)]);
  let x = flip(g.div(matrix, g.add(norm, 1e-12)));
  for (let i = 0; i < 5; i++) {
    const gram = g.op('Gemm', [x, x], { transB: 1 });
    const polynomial = g.op('Gemm', [gram, gram, gram], {
      alpha: { float: 2.0315 },
      beta: { float: -4.775 },
    });
    x = g.op('Gemm', [polynomial, x, x], { beta: { float: 3.4445 } });
  }
  return flip(x);
}
