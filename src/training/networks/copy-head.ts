import { PORTS } from '../../models/summarizer/ports.js';
import type { Vocabulary } from '../../models/summarizer/vocabulary.js';
import type { NetworkBuilder } from './layers.js';

/**
 * The summarizer's outputs. At each step a gate divides the probability between saying a word, scored against the
 * same table that embeds the input, and copying a token. `padding` is a mask of shape [batch, 1, length].
 */
export function copyHead(
  g: NetworkBuilder,
  state: string,
  padding: string,
  vocabulary: Vocabulary,
  width: number,
): string[] {
  const { generable } = vocabulary.file;
  const [sayable = ''] = g.multiple(
    'Split',
    [PORTS.table, g.list(generable, vocabulary.wordCount - generable)],
    2,
  );
  const wordScores = g.add(
    g.matMul(state, g.transpose(sayable, [1, 0])),
    g.weight('say/bias', [generable], 0),
  );

  const query = g.mul(g.linear('copy', state, width, width, 0.3), 1 / Math.sqrt(width));
  const tokenScores = g.add(g.matMul(query, g.transpose(PORTS.memory, [0, 2, 1])), padding);

  const gate = g.matMul(state, g.weight('gate', [width, 1], 0));
  const share = (scores: string, logit: string) => g.mul(g.op('Softmax', [scores]), g.op('Sigmoid', [logit]));
  return [
    g.named(PORTS.generated, share(wordScores, gate)),
    g.named(PORTS.copied, share(tokenScores, g.op('Neg', [gate]))),
  ];
}
