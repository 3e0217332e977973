import { wordListOf, type WordList } from '../../core/word-list.js';
import { integers, type Tensor } from '../../onnx/graph.js';
import type { Feeds, Outputs } from '../../onnx/session.js';
import { mixingInputs, slopesOf, type MixedRow } from '../mixing.js';
import type { Hole, Slope } from '../model.js';
import { SUB_TOKEN_IDS } from './embeddings.js';
import { longest } from './inputs.js';
import type { Vocabulary } from './vocabulary.js';

/** The words that holes may hold. The graph mixes sub-tokens, and a word of several counts as their mean. */
export class WordTable {
  readonly list: WordList;
  /** Each sub-token's row among the model's embeddings. */
  private readonly ids: Tensor<'int32'>;
  private readonly places: ReadonlyMap<string, number>;

  constructor(vocabulary: Vocabulary, words: readonly string[]) {
    this.list = wordListOf(words);
    const { subTokens } = this.list;
    this.ids = integers(
      [subTokens.length],
      Int32Array.from(subTokens, (subToken) => vocabulary.wordId(subToken)),
    );
    this.places = new Map(subTokens.map((subToken, place) => [subToken, place]));
  }

  placeOf(subToken: string): number | undefined {
    return this.places.get(subToken);
  }

  /** The same holes, weighing sub-tokens in place of words. */
  bySubToken(holes: readonly Hole[]): Hole[] {
    return holes.map((hole) => ({ ...hole, weights: hole.weights && this.subTokenWeights(hole.weights) }));
  }

  /** For rows whose holes weigh sub-tokens. */
  mixingInputs(rows: readonly MixedRow[]): Feeds {
    const length = longest(rows.map(({ tokens }) => tokens));
    return { ...mixingInputs(rows, length, this.places.size), [SUB_TOKEN_IDS]: this.ids };
  }

  /** By word. */
  slopes(outputs: Outputs, rows: readonly MixedRow[]): Slope[][] {
    return slopesOf(outputs, rows).map((slopes) =>
      slopes.map(({ kept, weights }) => ({ kept, weights: this.wordSlopes(weights) })),
    );
  }

  private subTokenWeights(wordWeights: Float32Array): Float32Array {
    const weights = new Float32Array(this.places.size);
    this.list.spellings.forEach((parts, word) => {
      for (const part of parts) weights[part]! += wordWeights[word]! / parts.length;
    });
    return weights;
  }

  private wordSlopes(subTokenSlopes: Float32Array): Float32Array {
    const slopes = new Float32Array(this.list.words.length);
    this.list.spellings.forEach((parts, word) => {
      for (const part of parts) slopes[word]! += subTokenSlopes[part]! / parts.length;
    });
    return slopes;
  }
}
