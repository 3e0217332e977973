// The bundled summarizer: a pre-norm encoder, a decoder of one layer since a name is short, and a copy head.
import type { Random } from '../../core/random.js';
import type { Limits } from '../../models/folder.js';
import { PORTS } from '../../models/summarizer/ports.js';
import type { Vocabulary } from '../../models/summarizer/vocabulary.js';
import { floats, type Graph } from '../../onnx/graph.js';
import { copyHead } from './heads.js';
import { NetworkBuilder, type NetworkSize } from './layers.js';

/**
 * Each encoder head starts out looking at one place: the token before, the token after, the neighbourhood, or
 * everywhere. A small model on little data would be slow to learn that.
 */
const HEAD_CENTRES = [-1, 1, 0, 0];
export const HEAD_SLOPES = [0.7, 0.7, 0.1, 0];
const HEADS = HEAD_SLOPES.length;

/** What the encoder is told of how its tokens are arranged. */
export interface Arrangement {
  /** Each token's place, as [length] or [batch, length]. Nearness is measured by it. */
  readonly places: string;
  /** Further vectors that are added to each token's. */
  readonly embeddings?: readonly string[];
  /** A further term in one layer's attention scores. */
  bias?(layer: number): string;
}

export function transformer(
  vocabulary: Vocabulary,
  limits: Limits,
  size: NetworkSize,
  random: Random,
): Graph {
  const g = new NetworkBuilder(random);
  return encoderDecoder(g, vocabulary, limits, size, { places: g.positions(PORTS.glue, 1) });
}

export function encoderDecoder(
  g: NetworkBuilder,
  vocabulary: Vocabulary,
  limits: Limits,
  { width, layers }: NetworkSize,
  arrangement: Arrangement,
): Graph {
  const { words, glue, prefix, padding } = g.summarizerInputs();
  const rows = (of: string, ids: string) => g.op('Gather', [of, ids]);
  const embed = (...parts: string[]) =>
    g.mul(
      parts.reduce((sum, part) => g.add(sum, part)),
      Math.sqrt(width),
    );
  const paddingByHead = g.unsqueeze(padding, 1);

  function attend(name: string, x: string, bias: string, memory?: string): string {
    const normal = g.normalize(name, x, width);
    const heads = (part: string, of: string, perm: number[]) =>
      g.transpose(g.reshape(g.linear(`${name}/${part}`, of, width, width), 0, 0, HEADS, width / HEADS), perm);
    const scores = g.matMul(
      heads('query', normal, [0, 2, 1, 3]),
      heads('key', memory ?? normal, [0, 2, 3, 1]),
    );
    const weights = g.op('Softmax', [g.add(g.mul(scores, Math.sqrt(HEADS / width)), bias)]);
    const mixed = g.transpose(
      g.matMul(weights, heads('value', memory ?? normal, [0, 2, 1, 3])),
      [0, 2, 1, 3],
    );
    return g.add(x, g.linear(`${name}/out`, g.reshape(mixed, 0, 0, width), width, width, 0.1));
  }

  function feedForward(name: string, x: string): string {
    const hidden = Math.round((width * 8) / 3);
    const raised = g.op('Relu', [g.linear(`${name}/in`, g.normalize(name, x, width), width, hidden)]);
    return g.add(x, g.linear(`${name}/out`, raised, hidden, width, 0.1));
  }

  const wordTable = g.table('words', vocabulary.wordCount, width, 1);
  let x = embed(
    g.named(PORTS.embeddings, rows(wordTable, words)),
    rows(g.table('glue', vocabulary.glueCount, width, 0.5), glue),
    rows(g.table('positions', limits.maxTokens, width, 0.2), arrangement.places),
    ...(arrangement.embeddings ?? []),
  );
  const encoderBias = g.add(localityBias(g, arrangement.places), paddingByHead);
  for (let layer = 0; layer < layers; layer++) {
    const bias = arrangement.bias ? g.add(encoderBias, arrangement.bias(layer)) : encoderBias;
    x = feedForward(`encoder/${layer}/feed`, attend(`encoder/${layer}/self`, x, bias));
  }
  const memory = g.named(PORTS.memory, g.normalize('memory', x, width));

  let y = embed(
    rows(wordTable, prefix),
    rows(g.table('steps', limits.maxNameWords + 1, width, 0.5), g.positions(prefix, 1)),
  );
  y = attend('decoder/self', y, g.mask(g.op('Greater', [offsets(g, g.positions(prefix, 1)), 0])));
  y = feedForward('decoder/feed', attend('decoder/cross', y, paddingByHead, memory));
  return g.build(copyHead(g, g.normalize('state', y, width), padding, vocabulary, width));
}

/** Entry (i, j) is place j less place i, with an axis for the heads in front. */
function offsets(g: NetworkBuilder, places: string): string {
  const numbers = g.cast(places, 'float32');
  return g.sub(g.unsqueeze(numbers, -3, -2), g.unsqueeze(numbers, -3, -1));
}

function localityBias(g: NetworkBuilder, places: string): string {
  const perHead = (name: string, values: number[]) =>
    g.constant(name, floats([HEADS, 1, 1], Float32Array.from(values)));
  const distance = g.op('Abs', [g.sub(offsets(g, places), perHead('head centres', HEAD_CENTRES))]);
  return g.op('Neg', [g.mul(distance, perHead('head slopes', HEAD_SLOPES))]);
}
