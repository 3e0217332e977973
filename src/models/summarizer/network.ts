import { Lazy } from '../../core/lazy.js';
import { range } from '../../core/lists.js';
import { memo } from '../../core/memo.js';
import type { Program } from '../../core/source.js';
import type { Graph } from '../../onnx/graph.js';
import { Session, type Feeds, type Outputs, type SessionOptions } from '../../onnx/session.js';
import { cut } from '../../onnx/surgery.js';
import type { StoredSummarizer } from '../folder.js';
import type { Score } from '../model.js';
import { cutAt, embeddingsInput, fromEmbeddings } from '../words/embeddings.js';
import { prefixInput } from '../words/inputs.js';
import { WordChooser, type Steps } from './next-word.js';
import { PORTS } from '../words/ports.js';
import { READINGS, type Reading } from './readings.js';
import type { Token } from '../words/tokenize.js';

export type Tokens = readonly Token[];

/** Runs the decoder after the given start of each function's name. */
type Decode = (names: readonly (readonly string[])[]) => Promise<Steps[]>;

/** A summarizer's graph, cut at its memory so that decoding encodes only once. */
export class Network {
  readonly reading: Reading;
  readonly encoderGraph: Graph;
  readonly chooser: WordChooser;
  private readonly encoder: Lazy<Session>;
  private readonly embeddingEncoder: Lazy<Session>;
  private readonly decoder: Lazy<Session>;

  constructor(
    readonly stored: StoredSummarizer,
    readonly options: SessionOptions,
  ) {
    const { graph } = stored;
    const lazy = (part: Graph) => new Lazy(() => Session.open(part, options));
    this.reading = READINGS[stored.reading];
    this.chooser = new WordChooser(stored.vocabulary, stored.limits.maxNameWords);
    this.encoderGraph = cut(graph, [], [PORTS.memory]);
    this.encoder = lazy(this.encoderGraph);
    this.embeddingEncoder = lazy(cut(fromEmbeddings(graph), [], [PORTS.memory]));
    this.decoder = lazy(cutAt(graph, PORTS.memory));
  }

  readonly read = memo((program: Program): Tokens =>
    this.reading.tokens(program, this.stored.limits.maxTokens),
  );

  inputs(functions: readonly Tokens[]): Feeds {
    return this.reading.inputs(this.stored.vocabulary, functions);
  }

  encode(functions: readonly Tokens[]): Promise<Decode> {
    return functions.length === 1
      ? this.encodeAlone(functions[0]!)
      : this.decoderFor(this.encoder, functions);
  }

  /** Encodes a function once for each of `points`, which take the place of its embeddings. */
  encodeAt(tokens: Tokens, points: readonly Float32Array[]): Promise<Decode> {
    return this.decoderFor(
      this.embeddingEncoder,
      points.map(() => tokens),
      embeddingsInput(tokens, points),
    );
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
  private readonly encodeAlone = memo((tokens: Tokens) => this.decoderFor(this.encoder, [tokens]));

  private async decoderFor(
    encoder: Lazy<Session>,
    functions: readonly Tokens[],
    given?: Feeds,
  ): Promise<Decode> {
    const feeds = { ...this.inputs(functions), ...given };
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
