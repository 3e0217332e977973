// What hardening lowers: the cross-entropies of a function and of its edited copy, and the two answers' disagreement.
import type { GraphBuilder } from '../../onnx/builder.js';
import { floats, type Graph } from '../../onnx/graph.js';
import type { Feeds } from '../../onnx/session.js';
import type { Recipe } from '../options.js';

export type Weighing = Pick<Recipe, 'objective' | 'strength'>;

const PAPER = { clean: 0.4, edited: 0.6 };
/**
 * A right answer is worth defending. Where the model is still guessing, names are among its few clues, and to take
 * them away only costs F1.
 */
const KNOWN = { clean: 0.4, edited: 2.5, disagreement: 1.5 };
const UNKNOWN = { clean: 0.7, edited: 0.3, disagreement: 0.3 };
/** The cross-entropy below which the model knows the answer for the clean function: a probability of 5%. */
const KNOWN_BELOW = 3;
/** Choices much less likely than this may differ freely: they decide no answer, and their logarithms are wild. */
const NEGLIGIBLE = 1e-3;
/** float [pairs, steps]: 1 at each step of a pair's answer, and 0 at the padding. */
const COUNTED_STEPS = 'counted steps';

/** `loss` is [rows], and each of `probabilities` is [rows, steps, choices]. Together they cover a step's choices. */
export function pairLoss(
  g: GraphBuilder,
  loss: string,
  probabilities: readonly string[],
  { objective, strength }: Weighing,
): Graph {
  const [clean = '', edited = ''] = g
    .multiple('Split', [g.reshape(loss, -1, 2), g.list(1, 1)], 2, { axis: 1 })
    .map((column) => g.reshape(column, -1));
  if (objective === 'paper')
    return g.build([g.add(g.mul(clean, PAPER.clean), g.mul(edited, strength * PAPER.edited))]);

  const isKnown = g.cast(g.op('Less', [clean, KNOWN_BELOW]), 'float32');
  const weighed = (term: keyof typeof KNOWN, value: string) =>
    g.mul(value, g.add(UNKNOWN[term], g.mul(isKnown, KNOWN[term] - UNKNOWN[term])));
  const defence = g.add(weighed('edited', edited), weighed('disagreement', disagreement(g, probabilities)));
  return g.build([g.add(weighed('clean', clean), g.mul(defence, strength))]);
}

/** The Kullback-Leibler divergence between a pair's answers, taken both ways, so that both move. */
function disagreement(g: GraphBuilder, probabilities: readonly string[]): string {
  const signs = g.constant('signs of a pair', floats([2, 1, 1], Float32Array.of(1, -1)));
  const difference = (rows: string) => {
    const paired = g.op('Reshape', [rows, g.concat([g.list(-1, 2), g.shape(rows, { start: 1 })])]);
    return g.sum(g.mul(paired, signs), [1], false);
  };
  const bySteps = probabilities
    .map((p) => g.sum(g.mul(difference(p), difference(g.op('Log', [g.add(p, NEGLIGIBLE)]))), [2], false))
    .reduce((total, part) => g.add(total, part));
  return g.sum(g.mul(bySteps, g.input(COUNTED_STEPS, 'float32', ['pairs', 'steps'])), [1], false);
}

/** `steps` has, for each pair, the number of steps in its answer. The rest are padding. */
export function pairFeeds(steps: readonly number[]): Feeds {
  const width = Math.max(...steps);
  const counted = floats([steps.length, width]);
  steps.forEach((count, pair) => counted.data.fill(1, pair * width, pair * width + count));
  return { [COUNTED_STEPS]: counted };
}
