import { Lazy } from '../../core/lazy.js';
import { range } from '../../core/lists.js';
import { memo } from '../../core/memo.js';
import type { Program } from '../../core/source.js';
import { floats, type Graph, type Port } from '../../onnx/graph.js';
import { Session, type Feeds, type Outputs, type SessionOptions } from '../../onnx/session.js';
import { cut } from '../../onnx/surgery.js';
import type { StoredModel } from '../folder.js';
import type { Score } from '../model.js';
import { longest, prefixInput } from './inputs.js';
import { WordChooser, type Steps } from './next-word.js';
import { PORTS } from './ports.js';
import { READINGS, type Reading } from './readings.js';
import type { Token } from './tokenize.js';

export type Tokens = readonly Token[];

/** A batch of functions and the network's inputs for it. */
export interface Embedded {
  readonly functions: readonly Tokens[];
  readonly feeds: Feeds;
}

/** Runs the decoder after the given start of each function's name. */
type Decode = (names: readonly (readonly string[])[]) => Promise<Steps[]>;

const sequencePort = (name: string): Port => ({
  name,
  type: 'float32',
  dims: ['batch', 'length', `width of ${name}`],
});

/** A summarizer's graph, cut at its memory so that decoding encodes only once. */
export class Network {
  readonly width: number;
  readonly reading: Reading;
  /** The whole graph, from embeddings on. */
  readonly fromEmbeddings: Graph;
  readonly encoderGraph: Graph;
  readonly chooser: WordChooser;
  private readonly encoder: Lazy<Session>;
  private readonly embeddingEncoder: Lazy<Session>;
  private readonly decoder: Lazy<Session>;

  constructor(
    readonly stored: StoredModel,
    readonly options: SessionOptions,
  ) {
    const { graph } = stored;
    const lazy = (part: Graph) => new Lazy(() => Session.open(part, options));
    this.reading = READINGS[stored.reading];
    this.chooser = new WordChooser(stored.vocabulary, stored.limits.maxNameWords);
    this.width = graph.constants.get(PORTS.table)!.dims[1]!;
    this.fromEmbeddings = cut(graph, [sequencePort(PORTS.embeddings)]);
    this.encoderGraph = cut(graph, [], [PORTS.memory]);
    this.encoder = lazy(this.encoderGraph);
    this.embeddingEncoder = lazy(cut(this.fromEmbeddings, [], [PORTS.memory]));
    this.decoder = lazy(cut(graph, [sequencePort(PORTS.memory)]));
  }

  readonly read = memo((program: Program): Tokens =>
    this.reading.tokens(program, this.stored.limits.maxTokens),
  );

  embed(functions: readonly Tokens[]): Embedded {
    return { functions, feeds: this.reading.inputs(this.stored.vocabulary, functions) };
  }

  encode(functions: readonly Tokens[]): Promise<Decode> {
    return functions.length === 1
      ? this.encodeAlone(functions[0]!)
      : this.decoderFor(this.encoder, this.embed(functions));
  }

  /** Encodes a function once for each of `points`, which take the place of its embeddings. */
  encodeAt(tokens: Tokens, points: readonly Float32Array[]): Promise<Decode> {
    const { functions, feeds } = this.embed(points.map(() => tokens));
    const embeddings = floats([points.length, longest(functions), this.width]);
    points.forEach((point, row) => embeddings.data.set(point, row * point.length));
    return this.decoderFor(this.embeddingEncoder, {
      functions,
      feeds: { ...feeds, [PORTS.embeddings]: embeddings },
    });
  }

  async judge(decode: Decode, count: number, name: readonly string[]): Promise<Score[]> {
    return (await decode(range(count).map(() => name))).map((steps) => this.chooser.judge(steps, name));
  }

  async warmUp(): Promise<void> {
    await Promise.all([this.encoder.get(), this.decoder.get()]);
  }

  async close(): Promise<void> {
    await Promise.all([this.encoder.close(), this.embeddingEncoder.close(), this.decoder.close()]);
  }

  /** A program that has just been predicted is usually scored next. */
  private readonly encodeAlone = memo((tokens: Tokens) =>
    this.decoderFor(this.encoder, this.embed([tokens])),
  );

  private async decoderFor(encoder: Lazy<Session>, { functions, feeds }: Embedded): Promise<Decode> {
    const memory = (await (await encoder.get()).run(feeds)).tensor(PORTS.memory);
    const decoder = await this.decoder.get();
    return async (names) => {
      const prefixes = prefixInput(this.stored.vocabulary, names);
      return stepsOf(await decoder.run({ ...feeds, ...prefixes, [PORTS.memory]: memory }), functions);
    };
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
