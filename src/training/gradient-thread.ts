// A worker thread's entry point: runs the backward graph on its share of each step.
import { sum } from '../core/lists.js';
import { serve } from '../core/threads.js';
import type { Graph } from '../onnx/graph.js';
import { Session, type Feeds } from '../onnx/session.js';
import { addGradients, type Gradients } from './gradient-sums.js';

let backward: { session: Session; outputs: readonly string[] };

const service = {
  /** The graph's first output is the loss, and the rest are gradients. */
  async open(graph: Graph, threads: number): Promise<void> {
    backward = { session: await Session.open(graph, { threads }), outputs: graph.outputs };
  },

  async gradients(weights: Feeds, batches: readonly Feeds[]): Promise<Gradients> {
    const [loss = '', ...names] = backward.outputs;
    const parts: Gradients[] = [];
    for (const batch of batches) {
      const outputs = await backward.session.run({ ...weights, ...batch });
      parts.push({
        loss: sum(outputs.floats(loss)),
        tensors: Object.fromEntries(names.map((name) => [name, outputs.tensor(name)])),
      });
    }
    return parts.reduce(addGradients);
  },
};

export type GradientService = typeof service;
serve(service);
