import { InputError } from '../../../core/errors.js';
import { range, sum } from '../../../core/lists.js';
import type { Program } from '../../../core/source.js';
import { floats } from '../../../onnx/graph.js';
import type { Configs } from '../files/configs.js';
import type { Settings } from '../files/manifest.js';
import { longest } from '../network/feeds.js';
import type { Network } from '../network/network.js';
import type { Reader } from '../text/reader.js';
import { choiceAmong, type Question } from './question.js';

type Pooling = NonNullable<Settings['pooling']>;

const THRESHOLDS = { ownVector: 0.9, query: 0.5 };
/** Turns a cosine into a logit, as the training of sentence embeddings does. */
const SCALE = 20;
const [SHARES, ANCHORS] = ['pooling shares', 'anchors'];

const SHARE_OF: Record<Pooling, (i: number, length: number) => number> = {
  mean: (i, length) => Number(i < length) / length,
  cls: (i) => Number(i === 0),
  last: (i, length) => Number(i === length - 1),
};
const POOLING_KEYS: Record<string, Pooling | undefined> = {
  pooling_mode_mean_tokens: 'mean',
  pooling_mode_cls_token: 'cls',
  pooling_mode_lasttoken: 'last',
};

/** Is a function's vector near that of its unedited self, or of a query? `dims` are the output's, for one text. */
export function nearness(
  dims: readonly number[],
  network: Network,
  reader: Reader,
  configs: Configs,
  settings: Settings,
): Question {
  const { query, threshold = THRESHOLDS[query ? 'query' : 'ownVector'] } = settings;
  const size = dims.at(-1)!;
  const pooling = dims.length === 3 ? (settings.pooling ?? poolingOf(configs)) : undefined;
  const shareOf = SHARE_OF[pooling ?? 'cls'];

  async function directionOf(ids: readonly number[]): Promise<Float32Array> {
    const { data } = await network.output(ids);
    const vector = new Float32Array(size);
    data.forEach((value, i) => (vector[i % size]! += value * shareOf(Math.floor(i / size), ids.length)));
    const length = Math.sqrt(sum(vector.map((value) => value * value)));
    return vector.map((value) => value / length);
  }

  const { opening, closing, limit } = reader.framing;
  const queryIds = query && [...opening, ...reader.tokenizer.encode(query), ...closing];
  if (queryIds && queryIds.length > limit) throw new InputError(`the query is longer than ${limit} tokens`);
  let last: { text: string; direction: Float32Array } | undefined;
  async function anchorOf(program: Program): Promise<Float32Array> {
    const source = program.unedited ?? program.source;
    const text = query ?? `${program.language} ${source}`;
    if (last?.text !== text)
      last = { text, direction: await directionOf(queryIds || reader.read({ ...program, source }).ids) };
    return last.direction;
  }

  const choice = choiceAmong(['near', 'far']);
  return {
    task: 'embed',
    ...choice,
    facts: {
      ...choice.facts,
      Near: `a cosine of ${threshold} or more with ${query ? `the query "${query}"` : 'the unedited function'}`,
      Pooling: pooling ?? "the graph's own",
    },
    head(g, output) {
      const vectors = pooling
        ? g.matMul(g.input(SHARES, 'float32', ['batch', 1, 'length']), output)
        : g.unsqueeze(output, 1);
      const dot = (other: string) => g.sum(g.mul(vectors, other), [2], true);
      const cosine = g.div(
        dot(g.input(ANCHORS, 'float32', ['batch', 1, size])),
        g.op('Sqrt', [dot(vectors)]),
      );
      const lead = g.mul(g.sub(cosine, threshold), SCALE);
      return g.concat([lead, g.zerosLike(lead)], 2);
    },
    async feeds(programs, rows) {
      const anchors = floats([rows.length, 1, size]);
      for (const [row, program] of programs.entries()) anchors.data.set(await anchorOf(program), row * size);
      const width = longest(rows);
      const shares = rows.flatMap(({ length }) => range(width).map((i) => shareOf(i, length)));
      return { [ANCHORS]: anchors, [SHARES]: floats([rows.length, 1, width], Float32Array.from(shares)) };
    },
  };
}

/** The mean, as in sentence-transformers, where the files do not say. */
function poolingOf({ pooling = {}, modules = [] }: Configs): Pooling {
  if (modules.some(({ type }) => type.endsWith('.Dense')))
    throw new InputError(
      'its graph lacks the Dense layer of modules.json; export it with --library-name sentence_transformers',
    );
  const [key, ...others] = Object.keys(pooling).filter(
    (each) => each.startsWith('pooling_mode_') && pooling[each],
  );
  const known = key ? POOLING_KEYS[key] : 'mean';
  if (!known || others.length)
    throw new InputError(
      `it pools by ${[key, ...others].join(' and ')}; a manifest may choose "pooling": "mean", "cls" or "last"`,
    );
  return known;
}
