/** The names that the graph of a model in Misnomer's format gives its inputs, its outputs and the places where it can be cut. */
export const PORTS = {
  /** int32 [batch, length] */
  words: 'words',
  glue: 'glue',
  /** int32 [batch, steps]: the boundary, then the words of the name so far. */
  prefix: 'prefix',
  /** float [words, width] */
  table: 'weights/words',
  /** float [batch, length, width]: the rows of the table for `words`. */
  embeddings: 'embeddings',
  /** float [batch, length, width]: all that the decoder needs from the encoder. */
  memory: 'memory',
  /** float [batch, steps, generable]: the probability of saying each word next. */
  generated: 'generated',
  /** float [batch, steps, length]: the probability of copying each token next. With `generated` it sums to 1. */
  copied: 'copied',
} as const;

/** The further inputs of a model that reads the dependence graph. */
export const GRAPH_PORTS = {
  /** int32 [batch, length]: each token's number within its statement. */
  positions: 'positions',
  /** int32 [batch, length]: how many tokens come before it on the longest chain of dependences. */
  places: 'places',
  /** int32 [batch, length]: the glue id of the marks that end a statement or open a block, and otherwise 0. */
  endings: 'endings',
  /** int32 [batch, length, length]: see `relationsOf`. */
  relations: 'relations',
} as const;

/** Starts the name of each constant that training changes. */
export const WEIGHT_PREFIX = 'weights/';
