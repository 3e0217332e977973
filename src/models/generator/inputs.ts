// What a generator is shown: a function's text, where each site stands in it, and the answer to move away from.
import type { Kind } from '../../core/kinds.js';
import { overlaps, type Span } from '../../core/span.js';
import { floats, integers } from '../../onnx/graph.js';
import type { Feeds } from '../../onnx/session.js';
import { textInputs, type TextToken } from '../classifier/text.js';
import type { StoredGenerator } from '../folder.js';
import { longest, padded } from '../words/inputs.js';

export const GENERATOR_PORTS = {
  /** float [batch, sites, length]: the weight of each token in each site. */
  anchors: 'anchors',
  /** int32 [batch, sites]: 0 for padding, 1 for a kind that training never met, and then the manifest's `kinds`. */
  kinds: 'kinds',
  /** int32 [batch, 1]: 0 for any answer but the manifest's `answers`, which follow. */
  answer: 'answer',
  /** float [batch, sites, choices]: the log-probability of each edit. */
  logs: 'proposals',
} as const;

export const FIRST_KIND_ID = 2;

/** A site, by the text that it replaces or else by its line. */
export interface Anchor {
  readonly kind: Kind;
  readonly spans: readonly Span[];
}

export interface Situation {
  readonly tokens: readonly TextToken[];
  readonly anchors: readonly Anchor[];
  readonly answer: string;
}

export function generatorInputs(
  { vocabulary, kinds, answers }: StoredGenerator,
  rows: readonly Situation[],
): Feeds {
  const functions = rows.map(({ tokens }) => tokens);
  const [siteCount, length] = [longest(rows.map(({ anchors }) => anchors)), longest(functions)];
  const weights = floats([rows.length, siteCount, length]);
  rows.forEach(({ tokens, anchors }, row) => {
    anchors.forEach(({ spans }, site) => {
      const places = tokens.flatMap((token, place) =>
        spans.some((span) => overlaps(span, token)) ? place : [],
      );
      // The root leaves a trace of how many places a name has.
      for (const place of places)
        weights.data[(row * siteCount + site) * length + place] = places.length ** -0.5;
    });
  });
  return {
    ...textInputs(vocabulary, functions),
    [GENERATOR_PORTS.anchors]: weights,
    [GENERATOR_PORTS.kinds]: padded(
      rows.map(({ anchors }) => anchors.map(({ kind }) => FIRST_KIND_ID + kinds.indexOf(kind))),
    ),
    [GENERATOR_PORTS.answer]: integers(
      [rows.length, 1],
      Int32Array.from(rows, ({ answer }) => 1 + answers.indexOf(answer)),
    ),
  };
}
