import { argMax } from '../../core/lists.js';
import type { LossKind } from '../../core/losses.js';
import { overlaps } from '../../core/span.js';
import { floats, type Graph, type Tensor } from '../../onnx/graph.js';
import type { Feeds, Session } from '../../onnx/session.js';
import { inBatches } from '../batching.js';
import { fills, perWord, unmixed } from '../mixing.js';
import type { Blend, Hole, Relaxation, Slope } from '../model.js';
import { withWordMixing } from '../words/embeddings.js';
import { longest, prefixInput } from '../words/inputs.js';
import { LOSS, lossInputs, MATCHES, nameTerms, withLoss, type Term } from './loss.js';
import { stepsOf, type Network, type Tokens } from './network.js';
import { LOCAL } from '../words/tokenize.js';
import { BOUNDARY, UNKNOWN } from '../words/vocabulary.js';
import type { WordTable } from '../words/word-table.js';

/** Its holes weigh sub-tokens, not words. */
interface Row {
  readonly tokens: Tokens;
  readonly holes: readonly Hole[];
}

/** A word in a hole is both embedded and there to be copied, so both paths are mixed. */
export function relaxedGraph({ stored }: Network): Graph {
  return withWordMixing(stored.graph, withLoss, { [MATCHES]: ['batch', 'words', 'terms'] });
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
      this.table.slopes(await (await this.sessions.backward()).run(feeds), rows),
    );
  }

  /** The graph's inputs; the loss is the cross-entropy unless `terms` say otherwise. */
  feeds(rows: readonly Row[], terms: readonly Term[][] = rows.map(() => nameTerms(this.name))): Feeds {
    const { vocabulary } = this.network.stored;
    const functions = rows.map(({ tokens }) => tokens);
    const loss = lossInputs(vocabulary, functions, terms, this.name.length + 1);
    return {
      ...this.network.inputs(functions),
      ...loss,
      ...prefixInput(
        vocabulary,
        rows.map(() => this.name),
      ),
      ...this.table.mixingInputs(rows),
      [unmixed(MATCHES)]: loss[MATCHES],
      [perWord(MATCHES)]: this.wordMatches(terms),
    };
  }

  private batched<Result>(
    blends: readonly Blend[],
    loss: LossKind,
    run: (feeds: Feeds, rows: Row[]) => Promise<Result[]>,
  ): Promise<Result[]> {
    const rows = blends.map((blend) => this.rowOf(blend));
    // A backward pass holds every activation, and so takes several times the room.
    return inBatches(
      rows,
      ({ tokens }) => 2 * tokens.length,
      async (batch) =>
        run(this.feeds(batch, loss === 'carlini-wagner' ? await this.marginTerms(batch) : undefined), batch),
      this.network.options.provider,
    );
  }

  private rowOf({ program, holes }: Blend): Row {
    const tokens = this.network.read(program);
    // A word that the model never sees has no slope.
    const unspelled = tokens.filter(({ word }) => word === LOCAL);
    return {
      tokens,
      holes: this.table.bySubToken(holes).map((hole) => ({
        ...hole,
        spans: hole.spans.filter((span) => !unspelled.some((token) => overlaps(span, token))),
      })),
    };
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
    return (weights && this.table.list.subTokens[argMax(weights)]) ?? UNKNOWN;
  }

  private wordMatches(terms: readonly Term[][]): Tensor {
    const [wordCount, termCount] = [this.table.list.subTokens.length, longest(terms)];
    const matches = floats([terms.length, wordCount, termCount]);
    terms.forEach((rowTerms, row) => {
      rowTerms.forEach(({ word }, term) => {
        const place = this.table.placeOf(word);
        if (place !== undefined) matches.data[(row * wordCount + place) * termCount + term] = 1;
      });
    });
    return matches;
  }
}
