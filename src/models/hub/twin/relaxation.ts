// Mixtures of words, where a word is as many tokens as its context makes it.
import { range } from '../../../core/lists.js';
import type { LossKind } from '../../../core/losses.js';
import { overlaps } from '../../../core/span.js';
import type { Blend, Relaxation, Slope } from '../../model.js';
import type { Answer } from '../network/network.js';
import type { Spellings } from '../text/spellings.js';
import type { Row, Twin } from './twin.js';

/** One token of a hole. */
interface Slot {
  readonly position: number;
  /** The tokens whose mean stands here for a word. It is one token where the word is as long as the text in the hole. */
  tokensOf(word: number): readonly number[];
}

export class TokenRelaxation implements Relaxation {
  constructor(
    private readonly twin: Twin,
    private readonly spellings: Spellings,
    private readonly answer: Answer,
  ) {}

  async losses(blends: readonly Blend[], loss: LossKind): Promise<number[]> {
    const scores = await this.twin.score(
      blends.map((blend) => this.mixed(blend)),
      this.answer,
    );
    return scores.map((score) => (loss === 'cross-entropy' ? score.loss : -score.margin));
  }

  async slopes(blends: readonly Blend[], loss: LossKind): Promise<Slope[][]> {
    const { twin } = this;
    const rows = blends.map((blend) => this.mixed(blend));
    const gradients = await twin.gradients(rows, this.answer, loss);
    return rows.map(({ ids, holes }, row) =>
      holes.map((slots) => {
        const slope = { kept: 0, weights: new Float32Array(this.spellings.words.length) };
        for (const slot of slots) {
          const gradient = this.at(gradients[row]!, slot);
          slope.kept += dot(gradient, twin.vector(ids[slot.position]!));
          slope.weights.forEach((_, word) => {
            const tokens = slot.tokensOf(word);
            for (const id of tokens) slope.weights[word]! += dot(gradient, twin.vector(id)) / tokens.length;
          });
        }
        return slope;
      }),
    );
  }

  private mixed(blend: Blend): Row & { holes: Slot[][] } {
    const { twin } = this;
    const { ids } = twin.asking.reader.read(blend.program);
    const embeddings = twin.embed(ids);
    const holes = this.slotsOf(blend);
    blend.holes.forEach(({ kept, weights }, h) => {
      for (const slot of holes[h]!) {
        const vector = this.at(embeddings, slot);
        addTo(vector, twin.vector(ids[slot.position]!), kept - 1);
        weights?.forEach((weight, word) => {
          const tokens = weight ? slot.tokensOf(word) : [];
          for (const id of tokens) addTo(vector, twin.vector(id), weight / tokens.length);
        });
      }
    });
    return { program: blend.program, ids, embeddings, holes };
  }

  private slotsOf({ program, holes }: Blend): Slot[][] {
    const tokens = this.twin.asking.reader.read(program).spans();
    return holes.map((hole) =>
      hole.spans.flatMap((span) => {
        const positions = range(tokens.length).filter((i) => overlaps(tokens[i]!, span));
        return positions.map((position, slot) => {
          const spelled = this.spellings.at(program.source, span);
          return { position, tokensOf: (word: number) => partOf(spelled[word]!, slot, positions.length) };
        });
      }),
    );
  }

  private at(vectors: Float32Array, { position }: Slot): Float32Array {
    return vectors.subarray(position * this.twin.width, (position + 1) * this.twin.width);
  }
}

/** Stretches or squeezes a word's tokens over `count` slots. */
function partOf(tokens: readonly number[], slot: number, count: number): readonly number[] {
  const start = Math.floor((slot * tokens.length) / count);
  return tokens.slice(start, Math.max(start + 1, Math.floor(((slot + 1) * tokens.length) / count)));
}

function dot(a: Float32Array, b: Float32Array): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i]! * b[i]!;
  return total;
}

function addTo(total: Float32Array, vector: Float32Array, times: number): void {
  for (let i = 0; i < total.length; i++) total[i]! += times * vector[i]!;
}
