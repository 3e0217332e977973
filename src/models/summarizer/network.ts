import { Lazy } from '../../core/lazy.js';
import { range } from '../../core/lists.js';
import type { Program } from '../../core/source.js';
import { floats, type Graph, type Port, type Tensor } from '../../onnx/graph.js';
import { Session, type Feeds, type Outputs, type SessionOptions } from '../../onnx/session.js';
import { cut } from '../../onnx/surgery.js';
import type { StoredModel } from '../folder.js';
import type { Score } from '../model.js';
import { prefixInput, sourceInputs } from './inputs.js';
import { WordChooser, type Steps } from './next-word.js';
import { PORTS } from './ports.js';
import { tokenize, type Token } from './tokenize.js';

export type Tokens = readonly Token[];

/** A batch of functions and the network's inputs for it. */
export interface Embedded {
  readonly functions: readonly Tokens[];
  readonly feeds: Feeds & { readonly [PORTS.embeddings]: Tensor<'float32'> };
}

/** A summarizer's graph, cut at its embeddings and again at its memory, so that decoding encodes only once. */
export class Network {
  readonly width: number;
  /** The whole graph, from embeddings on. */
  readonly graph: Graph;
  readonly encoderGraph: Graph;
  readonly chooser: WordChooser;
  private readonly table: Float32Array;
  private readonly encoder: Lazy<Session>;
  private readonly decoder: Lazy<Session>;

  constructor(
    readonly stored: StoredModel,
    readonly options: SessionOptions,
  ) {
    const table = stored.graph.constants.get(PORTS.table)!;
    this.table = table.data as Float32Array;
    this.chooser = new WordChooser(stored.vocabulary, stored.limits.maxNameWords);
    this.width = table.dims[1]!;
    const port = (name: string): Port => ({
      name,
      type: 'float32',
      dims: ['batch', 'length', `width of ${name}`],
    });
    this.graph = cut(stored.graph, [port(PORTS.embeddings)]);
    this.encoderGraph = cut(this.graph, [], [PORTS.memory]);
    this.encoder = new Lazy(() => Session.open(this.encoderGraph, options));
    this.decoder = new Lazy(() => Session.open(cut(this.graph, [port(PORTS.memory)]), options));
  }

  read(program: Program): Tokens {
    return tokenize(program, this.stored.limits.maxTokens);
  }

  vector(wordId: number): Float32Array {
    return this.table.subarray(wordId * this.width, (wordId + 1) * this.width);
  }

  embed(functions: readonly Tokens[]): Embedded {
    const ids = sourceInputs(this.stored.vocabulary, functions);
    const words = ids[PORTS.words];
    const embeddings = floats([...words.dims, this.width]);
    words.data.forEach((id, i) => embeddings.data.set(this.vector(id), i * this.width));
    return { functions, feeds: { ...ids, [PORTS.embeddings]: embeddings } };
  }

  /** Runs the encoder, and returns a function that runs the decoder after the given start of each name. */
  async encode({
    functions,
    feeds,
  }: Embedded): Promise<(names: readonly (readonly string[])[]) => Promise<Steps[]>> {
    const memory = (await (await this.encoder.get()).run(feeds)).tensor(PORTS.memory);
    const decoder = await this.decoder.get();
    return async (names) =>
      stepsOf(
        await decoder.run({
          ...feeds,
          [PORTS.memory]: memory,
          ...prefixInput(this.stored.vocabulary, names),
        }),
        functions,
      );
  }

  async judge(batch: Embedded, name: readonly string[]): Promise<Score[]> {
    const decode = await this.encode(batch);
    return (await decode(batch.functions.map(() => name))).map((steps) => this.chooser.judge(steps, name));
  }

  async warmUp(): Promise<void> {
    await Promise.all([this.encoder.get(), this.decoder.get()]);
  }

  async close(): Promise<void> {
    await Promise.all([this.encoder.close(), this.decoder.close()]);
  }
}

export function stepsOf(outputs: Outputs, functions: readonly Tokens[]): Steps[] {
  const rowsOf = (name: string, row: number) => {
    const [, steps = 0, size = 0] = outputs.tensor(name).dims;
    const data = outputs.floats(name);
    return (step: number) => data.subarray((row * steps + step) * size, (row * steps + step + 1) * size);
  };
  return range(functions.length).map((row) => ({
    tokens: functions[row]!,
    generated: rowsOf(PORTS.generated, row),
    copied: rowsOf(PORTS.copied, row),
  }));
}
