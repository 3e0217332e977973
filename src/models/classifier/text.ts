// How a classifier reads: the summarizer's words, but of the whole text, and with more of the punctuation.
import { floats } from '../../onnx/graph.js';
import type { Feeds } from '../../onnx/session.js';
import { longest, sourceInputs } from '../words/inputs.js';
import { glueOf, Lexer, type Token } from '../words/tokenize.js';
import { BOUNDARY, hashOf, type Vocabulary } from '../words/vocabulary.js';
import { CLASSIFIER_PORTS } from './ports.js';

export interface TextToken extends Token {
  /** Glue is short and comes from a fixed list, which would lose the `?` in `= ?", (name,)`. */
  readonly marks: string;
}

/** Each mark, and each pair of neighbours, sets one of this many features by hash. */
export const MARK_FEATURES = 256;
const MOST_MARKS = 16;

/** Comments, docstrings and the function's name are all read. A last token carries the marks that end the text. */
export function readText(source: string, limit = Infinity): TextToken[] {
  const words = new Lexer(source, '').wordsUpTo(source.length, limit);
  const end = source.length;
  const last = { word: BOUNDARY, glue: glueOf(source.slice(words.at(-1)?.end)), start: end, end };
  return [...words, last].slice(0, limit).map((token, i) => ({
    ...token,
    marks: source
      .slice(words[i - 1]?.end, token.start)
      .replace(/\s+/g, '')
      .replaceAll("'", '"')
      .slice(-MOST_MARKS),
  }));
}

export function textInputs(vocabulary: Vocabulary, functions: readonly (readonly TextToken[])[]): Feeds {
  const length = longest(functions);
  const features = floats([functions.length, length, MARK_FEATURES]);
  functions.forEach((tokens, row) => {
    tokens.forEach(({ marks }, place) => {
      const set = (text: string) =>
        (features.data[(row * length + place) * MARK_FEATURES + (hashOf(text) % MARK_FEATURES)] = 1);
      for (let i = 0; i < marks.length; i++) {
        set(marks[i]!);
        set(marks.slice(i, i + 2));
      }
    });
  });
  return { ...sourceInputs(vocabulary, functions), [CLASSIFIER_PORTS.marks]: features };
}
