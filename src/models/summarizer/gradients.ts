import { Lazy } from '../../core/lazy.js';
import { memo } from '../../core/memo.js';
import type { Program } from '../../core/source.js';
import { differentiate, gradientOf } from '../../onnx/gradients/differentiate.js';
import type { Graph } from '../../onnx/graph.js';
import { Session } from '../../onnx/session.js';
import { inBatches } from '../batching.js';
import { MIXING_VARIABLES } from '../mixing.js';
import { cut, operatorsOf } from '../../onnx/surgery.js';
import type { Gradients, Neighbourhood } from '../model.js';
import { embeddingsOf } from '../words/embeddings.js';
import { LOSS } from './loss.js';
import type { Network } from './network.js';
import { PORTS } from '../words/ports.js';
import { relaxedGraph, SummarizerRelaxation } from './relaxation.js';
import { SAMPLE_PROGRAM } from '../sample.js';
import { WordTable } from '../words/word-table.js';

export class SummarizerGradients implements Gradients {
  private readonly forward: Lazy<Session>;
  private readonly backward: Lazy<Session>;
  /** Attacks on many functions pass the same list. */
  private readonly tableOf = memo(
    (words: readonly string[]) => new WordTable(this.network.stored.vocabulary, words),
  );

  constructor(private readonly network: Network) {
    this.forward = new Lazy(() =>
      this.open(cut(relaxedGraph(network), [], [LOSS, PORTS.generated, PORTS.copied])),
    );
    this.backward = new Lazy(async () => this.open(await this.backwardGraph()));
  }

  relax(words: readonly string[], answer: string): SummarizerRelaxation {
    const sessions = { forward: () => this.forward.get(), backward: () => this.backward.get() };
    return new SummarizerRelaxation(this.network, sessions, this.tableOf(words), answer.split(' '));
  }

  async neighbourhood(program: Program, answer: string): Promise<Neighbourhood> {
    const { network } = this;
    const tokens = network.read(program);
    const outputs = await (
      await this.backward.get()
    ).run(this.relax(['unused'], answer).feeds([{ tokens, holes: [] }]));
    return {
      embeddings: embeddingsOf(network.stored, tokens),
      gradient: outputs.floats(gradientOf(PORTS.embeddings)),
      score: (points) =>
        inBatches(
          points,
          () => tokens.length,
          async (batch) =>
            network.judge(await network.encodeAt(tokens, batch), batch.length, answer.split(' ')),
          network.options.provider,
        ),
    };
  }

  async warmUp(): Promise<void> {
    await this.backward.get();
  }

  async close(): Promise<void> {
    await Promise.all([this.forward.close(), this.backward.close()]);
  }

  private open(graph: Graph): Promise<Session> {
    const { options } = this.network;
    const { provider = 'cpu' } = options;
    // A loop needs its shapes. Only CUDA runs one whole: any other GPU would be handed it a step at a time.
    if (operatorsOf(graph.nodes).has('Scan'))
      return Session.open(graph, { ...options, provider: provider === 'cuda' ? provider : 'cpu' });
    return Session.open(graph, { ...options, hideShapes: provider === 'cpu' });
  }

  private backwardGraph(): Promise<Graph> {
    const hole = { spans: [], kept: 1 };
    const row = { tokens: this.network.read(SAMPLE_PROGRAM).slice(0, 3), holes: [hole, hole] };
    return differentiate(relaxedGraph(this.network), {
      loss: LOSS,
      withRespectTo: [...MIXING_VARIABLES, PORTS.embeddings],
      probe: this.relax(['two', 'words'], 'name').feeds([row, row]),
    });
  }
}
