// The paper's relaxed program, (1 - z) P + z u, as a graph that stands in front of a model.
import { overlaps, type Span } from '../core/span.js';
import { GraphBuilder } from '../onnx/builder.js';
import { gradientOf } from '../onnx/gradients/differentiate.js';
import { floats, type Graph, type Port } from '../onnx/graph.js';
import type { Outputs } from '../onnx/session.js';
import { chain } from '../onnx/surgery.js';
import type { Hole, Slope } from './model.js';

const [WEIGHTS, KEPT, PLACES] = ['hole weights', 'hole kept', 'hole places'];

/** What slopes are taken with respect to. */
export const MIXING_VARIABLES = [WEIGHTS, KEPT];

/** For a per-token input of the model, [batch, length, size]: its value before mixing. */
export const unmixed = (input: string) => `unmixed ${input}`;
/** For the same input: its value for each word, [words, size] or [batch, words, size]. */
export const perWord = (input: string) => `${input} per word`;

/** `inputs` maps each per-token input to the dimensions of its `perWord` table. */
export function withMixing(model: Graph, inputs: Record<string, Port['dims']>): Graph {
  const g = new GraphBuilder();
  const weights = g.input(WEIGHTS, 'float32', ['batch', 'holes', 'words']);
  const places = g.input(PLACES, 'float32', ['batch', 'length', 'holes']);
  const lost = g.matMul(places, g.sub(1, g.input(KEPT, 'float32', ['batch', 'holes', 1])));
  const mixed = Object.entries(inputs).map(([name, tableDims]) => {
    const original = g.input(unmixed(name), 'float32', ['batch', 'length', tableDims.at(-1)!]);
    const filling = g.matMul(places, g.matMul(weights, g.input(perWord(name), 'float32', tableDims)));
    return g.named(name, g.add(g.mul(original, g.sub(1, lost)), filling));
  });
  return chain(g.build(mixed), model);
}

export interface MixedRow {
  readonly tokens: readonly Span[];
  readonly holes: readonly Hole[];
}

export function mixingInputs(rows: readonly MixedRow[], length: number, wordCount: number) {
  const holeCount = Math.max(1, ...rows.map(({ holes }) => holes.length));
  const weights = floats([rows.length, holeCount, wordCount]);
  const kept = floats([rows.length, holeCount, 1]);
  const places = floats([rows.length, length, holeCount]);
  rows.forEach(({ tokens, holes }, row) => {
    holes.forEach((hole, h) => {
      if (hole.weights) weights.data.set(hole.weights, (row * holeCount + h) * wordCount);
      kept.data[row * holeCount + h] = hole.kept;
      tokens.forEach((token, i) => {
        if (fills(token, hole)) places.data[(row * length + i) * holeCount + h] = 1;
      });
    });
  });
  return { [WEIGHTS]: weights, [KEPT]: kept, [PLACES]: places };
}

export function fills(token: Span, hole: Hole): boolean {
  return hole.spans.some((span) => overlaps(span, token));
}

export function slopesOf(outputs: Outputs, rows: readonly MixedRow[]): Slope[][] {
  const [, holeCount = 0, wordCount = 0] = outputs.tensor(gradientOf(WEIGHTS)).dims;
  const [weights, kept] = [outputs.floats(gradientOf(WEIGHTS)), outputs.floats(gradientOf(KEPT))];
  return rows.map(({ holes }, row) =>
    holes.map((_, h) => {
      const at = row * holeCount + h;
      return { kept: kept[at]!, weights: weights.subarray(at * wordCount, (at + 1) * wordCount) };
    }),
  );
}
