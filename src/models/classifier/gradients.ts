import { Lazy } from '../../core/lazy.js';
import type { LossKind } from '../../core/losses.js';
import { memo } from '../../core/memo.js';
import type { Program } from '../../core/source.js';
import { differentiate, gradientOf } from '../../onnx/gradients/differentiate.js';
import type { Graph } from '../../onnx/graph.js';
import { Session, type Feeds } from '../../onnx/session.js';
import { inBatches } from '../batching.js';
import { MIXING_VARIABLES } from '../mixing.js';
import type { Blend, Gradients, Hole, Neighbourhood, Relaxation } from '../model.js';
import { embeddingsInput, embeddingsOf, fromEmbeddings, withWordMixing } from '../words/embeddings.js';
import { LOSS } from '../summarizer/loss.js';
import { PORTS } from '../words/ports.js';
import { SAMPLE_PROGRAM } from '../sample.js';
import { WordTable } from '../words/word-table.js';
import { labelLossInputs, withLabelLoss } from './loss.js';
import type { ClassifierNetwork } from './network.js';
import { readText, type TextToken } from './text.js';

/** Its holes weigh sub-tokens, not words. */
interface Row {
  readonly tokens: readonly TextToken[];
  readonly holes: readonly Hole[];
}

export class ClassifierGradients implements Gradients {
  private readonly forward = new Lazy(() => this.open(this.relaxedGraph()));
  private readonly backward = new Lazy(async () => this.open(await this.backwardGraph()));
  private readonly embedded = new Lazy(() => this.open(fromEmbeddings(this.network.stored.graph)));
  /** Attacks on many functions pass the same list. */
  private readonly tableOf = memo(
    (words: readonly string[]) => new WordTable(this.network.stored.vocabulary, words),
  );

  constructor(private readonly network: ClassifierNetwork) {}

  relax(words: readonly string[], answer: string): Relaxation {
    const table = this.tableOf(words);
    const batched = <Result>(blends: readonly Blend[], run: (rows: Row[]) => Promise<Result[]>) =>
      inBatches(
        blends.map(({ program, holes }) => ({
          tokens: this.network.read(program),
          holes: table.bySubToken(holes),
        })),
        // A backward pass holds every activation, and so takes several times the room.
        ({ tokens }) => 2 * tokens.length,
        run,
        this.network.options.provider,
      );
    const run = async (session: Lazy<Session>, rows: readonly Row[], loss: LossKind) =>
      (await session.get()).run(this.feeds(rows, table, answer, loss));
    return {
      losses: (blends, loss) =>
        batched(blends, async (rows) => [...(await run(this.forward, rows, loss)).floats(LOSS)]),
      slopes: (blends, loss) =>
        batched(blends, async (rows) => table.slopes(await run(this.backward, rows, loss), rows)),
    };
  }

  async neighbourhood(program: Program, answer: string): Promise<Neighbourhood> {
    const { network } = this;
    const tokens = network.read(program);
    const feeds = this.feeds([{ tokens, holes: [] }], this.tableOf(['unused']), answer);
    const scoreAt = async (points: readonly Float32Array[]) => {
      const inputs = { ...network.inputs(points.map(() => tokens)), ...embeddingsInput(tokens, points) };
      const outputs = await (await this.embedded.get()).run(inputs);
      return network.logsOf(outputs).map((logs) => network.judge(logs, answer));
    };
    return {
      embeddings: embeddingsOf(network.stored, tokens),
      gradient: (await (await this.backward.get()).run(feeds)).floats(gradientOf(PORTS.embeddings)),
      score: (points) => inBatches(points, () => tokens.length, scoreAt, network.options.provider),
    };
  }

  async warmUp(): Promise<void> {
    await this.backward.get();
  }

  async close(): Promise<void> {
    await Promise.all([this.forward.close(), this.backward.close(), this.embedded.close()]);
  }

  private open(graph: Graph): Promise<Session> {
    return Session.open(graph, this.network.options);
  }

  private feeds(rows: readonly Row[], table: WordTable, answer: string, loss?: LossKind): Feeds {
    return {
      ...this.network.inputs(rows.map(({ tokens }) => tokens)),
      ...labelLossInputs(
        this.network.stored.labels,
        rows.map(() => answer),
        loss,
      ),
      ...table.mixingInputs(rows),
    };
  }

  private relaxedGraph(): Graph {
    return withWordMixing(this.network.stored.graph, withLabelLoss);
  }

  private backwardGraph(): Promise<Graph> {
    const hole = { spans: [], kept: 1 };
    const row = { tokens: readText(SAMPLE_PROGRAM.source, 3), holes: [hole, hole] };
    return differentiate(this.relaxedGraph(), {
      loss: LOSS,
      withRespectTo: [...MIXING_VARIABLES, PORTS.embeddings],
      probe: this.feeds([row, row], this.tableOf(['two', 'words']), this.network.stored.labels[0]!),
    });
  }
}
