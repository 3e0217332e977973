import { argMax } from '../../core/lists.js';
import type { LossKind } from '../../core/losses.js';
import { overlaps } from '../../core/span.js';
import { GraphBuilder } from '../../onnx/builder.js';
import { floats, type Graph, type Tensor } from '../../onnx/graph.js';
import type { Feeds, Session } from '../../onnx/session.js';
import { chain } from '../../onnx/surgery.js';
import { inBatches } from '../batching.js';
import { fills, mixingInputs, perWord, slopesOf, unmixed, withMixing } from '../mixing.js';
import type { Blend, Hole, Relaxation, Slope } from '../model.js';
import { longest, prefixInput } from './inputs.js';
import { LOSS, lossInputs, MATCHES, nameTerms, withLoss, type Term } from './loss.js';
import { stepsOf, type Network, type Tokens } from './network.js';
import { PORTS } from './ports.js';
import { LOCAL } from './tokenize.js';
import { BOUNDARY, UNKNOWN } from './vocabulary.js';
import type { WordTable } from './word-table.js';

/** Its holes weigh sub-tokens, not words. */
interface Row {
  readonly tokens: Tokens;
  readonly holes: readonly Hole[];
}

const SUB_TOKEN_IDS = 'sub-token ids';

/** A word in a hole is both embedded and there to be copied, so both paths are mixed. */
export function relaxedGraph({ stored, fromEmbeddings, width }: Network): Graph {
  // Only ids are fed, so that the embeddings stay on the device.
  const g = new GraphBuilder(stored.graph);
  const lookUps = g.build([
    g.named(unmixed(PORTS.embeddings), g.op('Gather', [PORTS.table, PORTS.words])),
    g.named(
      perWord(PORTS.embeddings),
      g.op('Gather', [PORTS.table, g.input(SUB_TOKEN_IDS, 'int32', ['words'])]),
    ),
  ]);
  return chain(
    lookUps,
    withMixing(withLoss(fromEmbeddings), {
      [PORTS.embeddings]: ['words', width],
      [MATCHES]: ['batch', 'words', 'terms'],
    }),
  );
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
      slopesOf(await (await this.sessions.backward()).run(feeds), rows).map((slopes) =>
        slopes.map(({ kept, weights }) => ({ kept, weights: this.table.wordSlopes(weights) })),
      ),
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
      ...mixingInputs(rows, longest(functions), this.table.list.subTokens.length),
      [SUB_TOKEN_IDS]: this.table.ids,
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
      holes: holes.map(({ spans, kept, weights }) => ({
        spans: spans.filter((span) => !unspelled.some((token) => overlaps(span, token))),
        kept,
        weights: weights && this.table.subTokenWeights(weights),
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
