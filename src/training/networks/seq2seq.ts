// The paper's model: a bidirectional LSTM encoder, and an LSTM decoder of twice its width with attention.
// It reads no punctuation and cannot copy. At a width of 512 its recurrent layers have the paper's size.
import type { Random } from '../../core/random.js';
import type { Limits } from '../../models/folder.js';
import { PORTS } from '../../models/words/ports.js';
import type { Vocabulary } from '../../models/words/vocabulary.js';
import type { Graph } from '../../onnx/graph.js';
import { wordScores } from './heads.js';
import { MATRIX_SUFFIX, NetworkBuilder, type NetworkSize } from './layers.js';

export function seq2seq(
  vocabulary: Vocabulary,
  _: Limits,
  { width, layers }: NetworkSize,
  random: Random,
): Graph {
  const g = new NetworkBuilder(random);
  const { words, glue, prefix, padding } = g.summarizerInputs();
  const table = g.table('words', vocabulary.wordCount, width, 1);
  const swapBatchAndTime = (x: string) => g.transpose(x, [1, 0, 2]);
  const sequenceOf = (embeddings: string) => swapBatchAndTime(g.mul(embeddings, Math.sqrt(width)));

  /** Both the input and the output, which is 2 * width wide, have time first. */
  function lstm(
    name: string,
    x: string,
    from: number,
    directions: number,
    lengths: string,
    firstState = '',
  ): string {
    const hidden = (2 * width) / directions;
    const matrix = (part: string, columns: number) =>
      g.reshape(
        g.weight(
          `${name}/${part}${MATRIX_SUFFIX}`,
          [directions * 4 * hidden, columns],
          1 / Math.sqrt(columns),
        ),
        directions,
        -1,
        columns,
      );
    const bias = g.weight(`${name}/bias`, [directions, 8 * hidden], 0);
    const y = g.op('LSTM', [x, matrix('input', from), matrix('state', hidden), bias, lengths, firstState], {
      hidden_size: hidden,
      direction: directions === 2 ? 'bidirectional' : 'forward',
    });
    return g.reshape(g.transpose(y, [0, 2, 1, 3]), 0, 0, 2 * width);
  }

  const lengths = g.sum(g.cast(g.cast(glue, 'bool'), 'int32'), [1], false);
  let x = sequenceOf(g.named(PORTS.embeddings, g.op('Gather', [table, words])));
  for (let layer = 0; layer < layers; layer++)
    x = lstm(`encoder/${layer}`, x, layer ? 2 * width : width, 2, lengths);
  const memory = g.named(PORTS.memory, g.normalize('memory', swapBatchAndTime(x), 2 * width));

  // The decoder starts from the memory's mean, since the memory is all that it is given.
  const mean = swapBatchAndTime(g.matMul(g.op('Softmax', [padding]), memory));
  let y = sequenceOf(g.op('Gather', [table, prefix]));
  for (let layer = 0; layer < layers; layer++) {
    const start = g.op('Tanh', [g.linear(`decoder/${layer}/start`, mean, 2 * width, 2 * width)]);
    y = lstm(`decoder/${layer}`, y, layer ? 2 * width : width, 1, '', start);
  }
  const state = g.normalize('decoded', swapBatchAndTime(y), 2 * width);

  const scores = g.mul(g.matMul(state, g.transpose(memory, [0, 2, 1])), 1 / Math.sqrt(2 * width));
  const attention = g.op('Softmax', [g.add(scores, padding)]);
  const combined = g.linear(
    'combine',
    g.op('Concat', [g.matMul(attention, memory), state], { axis: 2 }),
    4 * width,
    width,
  );
  const said = wordScores(g, g.normalize('state', g.op('Tanh', [combined]), width), vocabulary);
  return g.build([
    g.named(PORTS.generated, g.op('Softmax', [said])),
    g.named(PORTS.copied, g.zerosLike(attention)),
  ]);
}
