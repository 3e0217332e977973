import { emptyCache } from '../../../onnx/cache-ports.js';
import { floats, type Tensor } from '../../../onnx/graph.js';
import { toFloats } from '../../../onnx/numbers.js';
import type { Feeds, Session } from '../../../onnx/session.js';
import { ENCODED, encodedMaskFeeds, tokenFeeds, type Numbering } from './feeds.js';
import { cacheAfter } from './key-value-cache.js';

export interface Sessions {
  readonly encoder?: Session;
  readonly main: Session;
  readonly withPast?: Session;
}

export interface Wiring extends Numbering {
  /** An encoder answers at once. A decoder goes on from its prompt, and one with an encoder from `start`. */
  readonly kind: 'encoder' | 'decoder' | 'encoder-decoder';
  /** The output of the main file that is used. */
  readonly output: string;
  readonly start: readonly number[];
  /** For a file that leaves it open in its cache's shape. */
  readonly headSize: number;
}

/** An answer, as the network meets it. */
export interface Answer {
  /** The tokens that a language model is shown of it. */
  readonly given: readonly number[];
  /** What the model must choose at each of its last steps: a token, or the number of a label. */
  readonly choices: readonly number[];
}

/** The model's files as they are. It takes one text at a time, since a quantised file's answer depends on its batch. */
export class Network {
  constructor(
    private readonly sessions: Sessions,
    readonly wiring: Wiring,
  ) {}

  /** For a language model, only the steps at which the answer is chosen. */
  async output(ids: readonly number[], answer?: Answer): Promise<Tensor<'float32'>> {
    const { main } = this.sessions;
    const { kind, output } = this.wiring;
    const { tokens, context } = await this.begin(ids);
    const feeds = this.feeds(main, [...tokens, ...(answer?.given ?? [])], 0, context);
    const tensor = toFloats((await main.run(feeds, [output])).tensor(output));
    return kind === 'encoder' ? tensor : lastSteps(tensor, answer?.choices.length ?? 1);
  }

  /** Yields the logits of the next token, and takes the token that was chosen. */
  async *decode(ids: readonly number[]): AsyncGenerator<Float32Array, never, number> {
    const { main, withPast = main } = this.sessions;
    const { tokens, context } = await this.begin(ids);
    let cache: Feeds | undefined;
    for (;;) {
      const [session, seen] = cache ? [withPast, tokens.length - 1] : [main, 0];
      const outputs = await session.run(
        this.feeds(session, tokens.slice(seen), seen, { ...context, ...cache }),
      );
      cache = cacheAfter(session, outputs, withPast, cache);
      tokens.push(yield lastSteps(toFloats(outputs.tensor(this.wiring.output)), 1).data);
    }
  }

  private async begin(ids: readonly number[]): Promise<{ tokens: number[]; context: Feeds }> {
    const { encoder, main } = this.sessions;
    if (!encoder) return { tokens: [...ids], context: {} };
    const output = encoder.outputNames[0]!;
    const encoded = (await encoder.run(this.feeds(encoder, ids, 0, {}), [output])).tensor(output);
    return {
      tokens: [...this.wiring.start],
      context: { [ENCODED]: encoded, ...encodedMaskFeeds(main.inputs, [ids], this.wiring) },
    };
  }

  private feeds({ inputs }: Session, tokens: readonly number[], seen: number, context: Feeds): Feeds {
    return {
      ...emptyCache(inputs, 1, this.wiring.headSize),
      ...tokenFeeds(inputs, [tokens], this.wiring, seen),
      ...context,
    };
  }
}

function lastSteps({ dims, data }: Tensor<'float32'>, steps: number): Tensor<'float32'> {
  const size = dims.at(-1)!;
  return floats([1, steps, size], data.subarray(data.length - steps * size));
}
