import { Lazy } from '../../../core/lazy.js';
import { range } from '../../../core/lists.js';
import type { LossKind } from '../../../core/losses.js';
import type { Program } from '../../../core/source.js';
import { GraphBuilder } from '../../../onnx/builder.js';
import { differentiate, gradientOf, requireRules } from '../../../onnx/gradients/differentiate.js';
import { floats, type Graph } from '../../../onnx/graph.js';
import { Session, type Feeds, type SessionOptions } from '../../../onnx/session.js';
import { simplified } from '../../../onnx/simplify.js';
import { withSizesAsOutputs } from '../../../onnx/sizes.js';
import { withoutTransposedWeights } from '../../../onnx/surgery.js';
import { inBatches } from '../../batching.js';
import type { Score } from '../../model.js';
import type { ModelOptions } from '../../options.js';
import { SAMPLE_PROGRAM } from '../../sample.js';
import { addJudge, judgeFeeds, OBJECTIVE, SCORE_OUTPUTS, scoresOf } from '../judge.js';
import { longest } from '../network/feeds.js';
import type { Answer } from '../network/network.js';
import type { Asking } from '../questions/ask.js';
import type { Lowered } from './lowered.js';
import { pack, packingFeeds } from './pack.js';
import { findTokenWise, PROBE, type TokenWise } from './token-wise.js';

export interface Row {
  readonly program: Program;
  readonly ids: readonly number[];
  /** In place of those of the ids, [length, width]. */
  readonly embeddings?: Float32Array;
}

/** How much of a batch's room a token takes. A decoder's rows share much, and a backward pass holds every activation. */
const ROOM = { encoder: 1, decoder: 0.5, backward: 4 };

/** The model as one graph from embeddings to scores, which takes batches and gives gradients. */
export class Twin {
  readonly width: number;
  private readonly graph: Graph;
  private readonly isDecoder: boolean;
  private tokenWise?: Promise<TokenWise>;
  private readonly forward = new Lazy(async () =>
    this.open(this.judged(await this.packed(true), SCORE_OUTPUTS), 'forward'),
  );
  private readonly backward = new Lazy(async () => {
    // Before any probe is run, so that a missing rule is named at once.
    requireRules(this.judged(this.graph, [OBJECTIVE]), this.variables);
    const graph = this.judged(await this.packed(false), [OBJECTIVE]);
    const [probe, { shapes: known }] = [await this.probeFeeds(), await this.probed()];
    return this.open(await differentiate(graph, { ...this.variables, probe, known }), 'backward');
  });

  constructor(
    readonly lowered: Lowered,
    readonly asking: Asking,
    private readonly options: SessionOptions & Pick<ModelOptions, 'quickStart'>,
  ) {
    this.graph = simplified(lowered.graph);
    this.width = lowered.embeddings.table.dims[1]!;
    this.isDecoder = asking.network.wiring.kind === 'decoder';
  }

  vector(id: number): Float32Array {
    return this.lowered.embeddings.table.data.subarray(id * this.width, (id + 1) * this.width);
  }

  embed(ids: readonly number[]): Float32Array {
    const embeddings = new Float32Array(ids.length * this.width);
    ids.forEach((id, i) => embeddings.set(this.vector(id), i * this.width));
    return embeddings;
  }

  async score(rows: readonly Row[], answer: Answer): Promise<Score[]> {
    const session = await this.forward.get();
    return inBatches(
      rows,
      ({ ids }) => ids.length * (this.isDecoder ? ROOM.decoder : ROOM.encoder),
      async (batch) => scoresOf(await session.run(await this.feeds(batch, answer), SCORE_OUTPUTS)),
    );
  }

  /** For each row, the loss's derivative by its embeddings. */
  async gradients(rows: readonly Row[], answer: Answer, loss: LossKind): Promise<Float32Array[]> {
    const session = await this.backward.get();
    const gradient = gradientOf(this.lowered.embeddings.value);
    return inBatches(
      rows,
      ({ ids }) => ids.length * ROOM.backward,
      async (batch) => {
        const all = (await session.run(await this.feeds(batch, answer, loss), [gradient])).floats(gradient);
        const stride = all.length / batch.length;
        return batch.map(({ ids }, row) =>
          all.subarray(row * stride, row * stride + ids.length * this.width),
        );
      },
    );
  }

  async warmUpGradients(): Promise<void> {
    await this.backward.get();
  }

  async close(): Promise<void> {
    await Promise.all([this.forward.close(), this.backward.close()]);
  }

  private get variables() {
    return { loss: OBJECTIVE, withRespectTo: [this.lowered.embeddings.value] };
  }

  private open(graph: Graph, pass: 'forward' | 'backward'): Promise<Session> {
    const { provider = 'cpu', quickStart } = this.options;
    if (provider !== 'cpu') return Session.open(graph, this.options);
    return Session.open(withSizesAsOutputs(withoutTransposedWeights(graph)), {
      ...this.options,
      hideShapes: true,
      // One search takes few gradients for its many scores, and optimising their graph would copy the weights twice.
      optimize: pass === 'forward' || !quickStart,
    });
  }

  private async packed(isThroughout: boolean): Promise<Graph> {
    return pack(this.graph, await this.probed(), { isDecoder: this.isDecoder, isThroughout });
  }

  private probed(): Promise<TokenWise> {
    return (this.tokenWise ??= this.probeFeeds().then((feeds) => findTokenWise(this.graph, feeds)));
  }

  private judged(graph: Graph, outputs: readonly string[]): Graph {
    const g = new GraphBuilder(graph);
    addJudge(g, this.asking.question, graph.outputs[0]!);
    return g.build(outputs);
  }

  private probeFeeds(): Promise<Feeds> {
    const { reader, question } = this.asking;
    const { ids } = reader.read(SAMPLE_PROGRAM);
    const length = PROBE.length - (this.isDecoder ? question.sample.given.length : 0);
    const row = { program: SAMPLE_PROGRAM, ids: range(length).map((i) => ids[i % ids.length]!) };
    return this.feeds(new Array<Row>(PROBE.batch).fill(row), question.sample);
  }

  private async feeds(batch: readonly Row[], answer: Answer, loss?: LossKind): Promise<Feeds> {
    const rows = batch.map(({ ids }) => (this.isDecoder ? [...ids, ...answer.given] : ids));
    const embeddings = floats([rows.length, longest(rows), this.width]);
    rows.forEach((ids, row) => {
      const start = row * longest(rows) * this.width;
      embeddings.data.set(this.embed(ids), start);
      embeddings.data.set(batch[row]!.embeddings ?? [], start);
    });
    const shares = this.isDecoder && batch.every((row) => !row.embeddings);
    return {
      [this.lowered.embeddings.value]: embeddings,
      ...this.lowered.feeds(
        rows,
        rows.map(() => answer),
      ),
      ...packingFeeds(rows, this.isDecoder ? answer.choices.length : undefined, shares),
      ...(await judgeFeeds(
        this.asking.question,
        batch.map(({ program }) => program),
        rows,
        answer,
        loss,
      )),
    };
  }
}
