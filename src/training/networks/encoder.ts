// A pre-norm transformer's blocks, and the encoder that every task shares. Equal names let one start from another.
import { PORTS } from '../../models/words/ports.js';
import type { Vocabulary } from '../../models/words/vocabulary.js';
import { floats } from '../../onnx/graph.js';
import type { NetworkBuilder, NetworkSize } from './layers.js';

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
  /** For a table with a vector for each place, its length. */
  readonly placeCount?: number;
  /** Further vectors that are added to each token's. */
  readonly embeddings?: readonly string[];
  /** A further term in one layer's attention scores. */
  readonly bias?: (layer: number) => string;
}

export function blocks(g: NetworkBuilder, width: number) {
  const rows = (of: string, ids: string) => g.op('Gather', [of, ids]);
  const embed = (...parts: string[]) =>
    g.mul(
      parts.reduce((sum, part) => g.add(sum, part)),
      Math.sqrt(width),
    );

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

  return { rows, embed, attend, feedForward };
}

/** Gives the memory: one vector for each token. */
export function encoder(
  g: NetworkBuilder,
  vocabulary: Vocabulary,
  { width, layers }: NetworkSize,
  padding: string,
  { places, placeCount, embeddings = [], bias }: Arrangement,
): string {
  const { rows, embed, attend, feedForward } = blocks(g, width);
  let x = embed(
    g.named(PORTS.embeddings, rows(g.table('words', vocabulary.wordCount, width, 1), PORTS.words)),
    rows(g.table('glue', vocabulary.glueCount, width, 0.5), PORTS.glue),
    ...(placeCount ? [rows(g.table('positions', placeCount, width, 0.2), places)] : []),
    ...embeddings,
  );
  const nearness = g.add(localityBias(g, places), g.unsqueeze(padding, 1));
  for (let layer = 0; layer < layers; layer++) {
    const attended = attend(`encoder/${layer}/self`, x, bias ? g.add(nearness, bias(layer)) : nearness);
    x = feedForward(`encoder/${layer}/feed`, attended);
  }
  return g.named(PORTS.memory, g.normalize('memory', x, width));
}

/** Entry (i, j) is place j less place i, with an axis for the heads in front. */
export function offsets(g: NetworkBuilder, places: string): string {
  const numbers = g.cast(places, 'float32');
  return g.sub(g.unsqueeze(numbers, -3, -2), g.unsqueeze(numbers, -3, -1));
}

function localityBias(g: NetworkBuilder, places: string): string {
  const perHead = (name: string, values: number[]) =>
    g.constant(name, floats([HEADS, 1, 1], Float32Array.from(values)));
  const distance = g.op('Abs', [g.sub(offsets(g, places), perHead('head centres', HEAD_CENTRES))]);
  return g.op('Neg', [g.mul(distance, perHead('head slopes', HEAD_SLOPES))]);
}
