// The last layers of a summarizer, which turn the decoder's state into the next word.
import { PORTS } from '../../models/words/ports.js';
import type { Vocabulary } from '../../models/words/vocabulary.js';
import type { NetworkBuilder } from './layers.js';

/** Scores each word that can be said against the same table that embeds the input. */
export function wordScores(g: NetworkBuilder, state: string, vocabulary: Vocabulary): string {
  const { generable } = vocabulary.file;
  const [sayable = ''] = g.multiple(
    'Split',
    [PORTS.table, g.list(generable, vocabulary.wordCount - generable)],
    2,
  );
  return g.add(g.matMul(state, g.transpose(sayable, [1, 0])), g.weight('say/bias', [generable], 0));
}

/** Both outputs. At each step a gate divides the probability between saying a word and copying a token. */
export function copyHead(
  g: NetworkBuilder,
  state: string,
  padding: string,
  vocabulary: Vocabulary,
  width: number,
): string[] {
  const said = wordScores(g, state, vocabulary);
  const query = g.mul(g.linear('copy', state, width, width, 0.3), 1 / Math.sqrt(width));
  const pointed = g.add(g.matMul(query, g.transpose(PORTS.memory, [0, 2, 1])), padding);

  const gate = g.matMul(state, g.weight('gate', [width, 1], 0));
  const share = (scores: string, logit: string) => g.mul(g.op('Softmax', [scores]), g.op('Sigmoid', [logit]));
  return [
    g.named(PORTS.generated, share(said, gate)),
    g.named(PORTS.copied, share(pointed, g.op('Neg', [gate]))),
  ];
}
