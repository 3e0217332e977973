import { argMax } from '../../core/lists.js';
import type { LossKind } from '../../core/losses.js';
import { subTokens } from '../../core/words.js';
import { floats, type Graph, type Tensor } from '../../onnx/graph.js';
import type { Feeds, Session } from '../../onnx/session.js';
import { inBatches } from '../batching.js';
import { fills, mixingInputs, perWord, slopesOf, unmixed, withMixing } from '../mixing.js';
import type { Blend, Hole, Relaxation, Slope } from '../model.js';
import { longest, prefixInput } from './inputs.js';
import { LOSS, lossInputs, MATCHES, nameTerms, withLoss, type Term } from './loss.js';
import { stepsOf, type Network, type Tokens } from './network.js';
import { PORTS } from './ports.js';
import { BOUNDARY, UNKNOWN } from './vocabulary.js';

interface Row {
  readonly tokens: Tokens;
  readonly holes: readonly Hole[];
}

/** A word in a hole is both embedded and there to be copied, so both paths are mixed. */
export function relaxedGraph(network: Network): Graph {
  return withMixing(withLoss(network.graph), {
    [PORTS.embeddings]: ['words', network.width],
    [MATCHES]: ['batch', 'words', 'terms'],
  });
}

/** The words that holes may hold. One of several sub-tokens counts as their mean. */
export class WordTable {
  readonly parts: readonly string[][];
  readonly vectors: Tensor<'float32'>;
  private readonly holders = new Map<string, number[]>();

  constructor(
    network: Network,
    readonly words: readonly string[],
  ) {
    const { width, stored } = network;
    this.parts = words.map(subTokens);
    this.vectors = floats([words.length, width]);
    this.parts.forEach((parts, w) => {
      for (const part of parts) {
        this.holders.set(part, [...this.holding(part), w]);
        const vector = network.vector(stored.vocabulary.wordId(part));
        for (let i = 0; i < width; i++) this.vectors.data[w * width + i]! += vector[i]! / parts.length;
      }
    });
  }

  holding(subToken: string): readonly number[] {
    return this.holders.get(subToken) ?? [];
  }
}

export interface RelaxedSessions {
  forward(): Promise<Session>;
  backward(): Promise<Session>;
}

export class SummarizerRelaxation implements Relaxation {
  constructor(
    private readonly network: Network,
    private readonly sessions: RelaxedSessions,
    private readonly table: WordTable,
    private readonly name: readonly string[],
  ) {}

  losses(blends: readonly Blend[], loss: LossKind): Promise<number[]> {
    return this.batched(blends, loss, async (feeds) => [
      ...(await (await this.sessions.forward()).run(feeds)).floats(LOSS),
    ]);
  }

  slopes(blends: readonly Blend[], loss: LossKind): Promise<Slope[][]> {
    return this.batched(blends, loss, async (feeds, rows) =>
      slopesOf(await (await this.sessions.backward()).run(feeds), rows),
    );
  }

  /** The graph's inputs; the loss is the cross-entropy unless `terms` say otherwise. */
  feeds(rows: readonly Row[], terms: readonly Term[][] = rows.map(() => nameTerms(this.name))): Feeds {
    const { vocabulary } = this.network.stored;
    const functions = rows.map(({ tokens }) => tokens);
    const { feeds } = this.network.embed(functions);
    const loss = lossInputs(vocabulary, functions, terms, this.name.length + 1);
    return {
      ...feeds,
      ...loss,
      ...prefixInput(
        vocabulary,
        rows.map(() => this.name),
      ),
      ...mixingInputs(rows, longest(functions), this.table.words.length),
      [unmixed(PORTS.embeddings)]: feeds[PORTS.embeddings],
      [perWord(PORTS.embeddings)]: this.table.vectors,
      [unmixed(MATCHES)]: loss[MATCHES],
      [perWord(MATCHES)]: this.wordMatches(terms),
    };
  }

  private batched<Result>(
    blends: readonly Blend[],
    loss: LossKind,
    run: (feeds: Feeds, rows: Row[]) => Promise<Result[]>,
  ): Promise<Result[]> {
    const rows = blends.map(({ program, holes }) => ({ tokens: this.network.read(program), holes }));
    // A backward pass holds every activation, and so takes several times the room.
    return inBatches(
      rows,
      ({ tokens }) => 2 * tokens.length,
      async (batch) =>
        run(this.feeds(batch, loss === 'carlini-wagner' ? await this.marginTerms(batch) : undefined), batch),
    );
  }

  /** The name's word against its closest rival, which a forward pass finds. For that, a hole copies its heaviest word. */
  private async marginTerms(rows: readonly Row[]): Promise<Term[][]> {
    const outputs = await (await this.sessions.forward()).run(this.feeds(rows));
    const copyable = rows.map(({ tokens, holes }) => {
      const words = holes.map((hole) => this.heaviestWord(hole));
      return tokens.map((token) => ({
        ...token,
        word: words[holes.findIndex((hole) => fills(token, hole))] ?? token.word,
      }));
    });
    return stepsOf(outputs, copyable).map((steps) => {
      const { step, rival } = this.network.chooser.judge(steps, this.name);
      return [
        { step, word: this.name[step] ?? BOUNDARY, weight: 1 },
        { step, word: rival, weight: -1 },
      ];
    });
  }

  /** Undefined where the text that stands in the hole outweighs every word. */
  private heaviestWord({ kept, weights }: Hole): string | undefined {
    if (kept >= 0.5) return undefined;
    return (weights && this.table.parts[argMax(weights)]![0]) ?? UNKNOWN;
  }

  private wordMatches(terms: readonly Term[][]): Tensor {
    const [wordCount, termCount] = [this.table.words.length, longest(terms)];
    const matches = floats([terms.length, wordCount, termCount]);
    terms.forEach((rowTerms, row) => {
      rowTerms.forEach(({ word }, term) => {
        for (const w of this.table.holding(word))
          matches.data[(row * wordCount + w) * termCount + term] = 1 / this.table.parts[w]!.length;
      });
    });
    return matches;
  }
}
