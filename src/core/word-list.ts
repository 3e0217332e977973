import { memo } from './memo.js';
import { subTokens } from './words.js';

/** The words that an attack may write, taken apart. */
export interface WordList {
  readonly words: readonly string[];
  /** Every sub-token that they use, once. */
  readonly subTokens: readonly string[];
  /** For each word, its sub-tokens as indices into that list. */
  readonly spellings: readonly (readonly number[])[];
  readonly lengths: readonly number[];
}

export const wordListOf = memo((words: readonly string[]): WordList => {
  const parts = words.map(subTokens);
  const indices = new Map([...new Set(parts.flat())].map((part, i) => [part, i]));
  return {
    words,
    subTokens: [...indices.keys()],
    spellings: parts.map((word) => word.map((part) => indices.get(part)!)),
    lengths: parts.map(({ length }) => length),
  };
});
