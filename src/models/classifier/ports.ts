/** What a classifier's graph has beside a summarizer's `words`, `glue`, `table` and `embeddings`. */
export const CLASSIFIER_PORTS = {
  /** float [batch, length, MARK_FEATURES]: the punctuation before each token. */
  marks: 'marks',
  /** float [batch, labels] */
  logs: 'log-probabilities',
} as const;
