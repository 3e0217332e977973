import type { Program } from '../core/source.js';
import { subTokens } from '../core/words.js';
import { HIDDEN_NAME, tokenize } from '../models/words/tokenize.js';
import { BOUNDARY, UNKNOWN, Vocabulary } from '../models/words/vocabulary.js';
import { SpreadCounter } from './spread-counter.js';

const SIZES = { words: 9000, buckets: 64, glue: 254 };
const MOST_FUNCTIONS_COUNTED = 200_000;

export function countVocabulary(
  functions: readonly (Program & { project: string })[],
  maxTokens: number,
  mostGenerable: number,
): Vocabulary {
  const [inNames, inBodies, glue] = [new SpreadCounter(), new SpreadCounter(), new SpreadCounter()];
  const stride = Math.ceil(functions.length / MOST_FUNCTIONS_COUNTED);
  for (const fn of functions.filter((_, i) => i % stride === 0)) {
    const tokens = tokenize(fn, maxTokens);
    inNames.add(fn.project, subTokens(fn.name));
    inBodies.add(
      fn.project,
      tokens.map((token) => token.word),
    );
    glue.add(
      fn.project,
      tokens.map((token) => token.glue),
    );
  }
  const generable = [BOUNDARY, UNKNOWN, ...inNames.ranked()].slice(0, mostGenerable);
  return new Vocabulary({
    words: [...new Set([...generable, HIDDEN_NAME, ...inBodies.ranked()])].slice(0, SIZES.words),
    generable: generable.length,
    buckets: SIZES.buckets,
    glue: glue.ranked().slice(0, SIZES.glue),
  });
}
