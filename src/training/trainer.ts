import { ModelError } from '../core/errors.js';
import { range } from '../core/lists.js';
import { Thread } from '../core/threads.js';
import { WEIGHT_PREFIX } from '../models/words/ports.js';
import { differentiate } from '../onnx/gradients/differentiate.js';
import type { Graph } from '../onnx/graph.js';
import type { Feeds } from '../onnx/session.js';
import { cut } from '../onnx/surgery.js';
import { addGradients } from './gradient-sums.js';
import type { GradientService } from './gradient-thread.js';
import { Optimizer, type State } from './optimizer.js';

export function weightsOf(graph: Graph): State {
  return new Map([...graph.constants].filter(([name]) => name.startsWith(WEIGHT_PREFIX)));
}

export function withWeights(graph: Graph, state: State): Graph {
  return {
    ...graph,
    constants: new Map([...graph.constants].map(([name, old]) => [name, state.get(name) ?? old])),
  };
}

/** Lowers the sum of a graph's one output by changing the graph's weights. It knows nothing of the task. */
export class Trainer {
  private constructor(
    private readonly weights: readonly string[],
    private readonly workers: readonly Thread<GradientService>[],
    private readonly optimizer: Optimizer,
  ) {}

  /** Batches run side by side in `workerCount` workers, which scales better than spreading each over all threads. */
  static async open(objective: Graph, probe: Feeds, workerCount: number, threads: number): Promise<Trainer> {
    const weights = weightsOf(objective);
    const names = [...weights.keys()];
    const graph = await differentiate(objective, {
      loss: objective.outputs[0]!,
      withRespectTo: names,
      probe,
    });
    const backward = cut(
      graph,
      [...weights].map(([name, { type, dims }]) => ({ name, type, dims })),
    );
    const optimizer = await Optimizer.open(weights, threads);
    const workers = range(workerCount).map(() => new Thread<GradientService>('gradient-thread'));
    const trainer = new Trainer(names, workers, optimizer);
    try {
      const each = Math.floor(threads / workerCount);
      await Promise.all(workers.map((worker) => worker.call((service) => service.open(backward, each))));
      return trainer;
    } catch (error) {
      await trainer.close();
      throw error;
    }
  }

  /**
   * One update from the summed gradients of `batches`, which come costliest first.
   * Returns the new state and the summed loss before it.
   */
  async step(
    state: State,
    batches: readonly Feeds[],
    step: number,
    rate: number,
    adviceIfDiverged = 'the last checkpoint is kept',
  ): Promise<{ state: State; loss: number }> {
    const weights = Object.fromEntries(this.weights.map((name) => [name, state.get(name)!]));
    const count = this.workers.length;
    // Dealt back and forth, so that the shares cost about the same.
    const workerOf = (i: number) => Math.min(i % (2 * count), 2 * count - 1 - (i % (2 * count)));
    const parts = await Promise.all(
      this.workers.slice(0, batches.length).map((worker, w) =>
        worker.call((service) =>
          service.gradients(
            weights,
            batches.filter((_, i) => workerOf(i) === w),
          ),
        ),
      ),
    );
    const { loss, tensors } = parts.reduce(addGradients);
    if (!Number.isFinite(loss))
      throw new ModelError(`training diverged at step ${step + 1}; ${adviceIfDiverged}`);
    return { state: await this.optimizer.update(state, tensors, step, rate), loss };
  }

  async close(): Promise<void> {
    await Promise.all([this.optimizer.close(), ...this.workers.map((worker) => worker.close())]);
  }
}
