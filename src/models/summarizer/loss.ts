// The loss that training lowers and attacks raise: a weighted sum of -log p over chosen words at chosen steps.
import { GraphBuilder } from '../../onnx/builder.js';
import { floats, type Graph } from '../../onnx/graph.js';
import { longest } from '../words/inputs.js';
import { PORTS } from '../words/ports.js';
import type { Token } from '../words/tokenize.js';
import { BOUNDARY, type Vocabulary } from '../words/vocabulary.js';

export interface Term {
  readonly step: number;
  readonly word: string;
  readonly weight: number;
}

/** float [batch] */
export const LOSS = 'loss';
/** float [batch, length, terms]: 1 where a token is the term's word. */
export const MATCHES = 'term matches';

/** Keeps the logarithm finite for a word that can be neither said nor copied. */
export const SMALLEST_PROBABILITY = 1e-12;

/** The cross-entropy of a name. */
export function nameTerms(name: readonly string[]): Term[] {
  return [...name, BOUNDARY].map((word, step) => ({ step, word, weight: 1 }));
}

export function withLoss(model: Graph): Graph {
  const g = new GraphBuilder(model);
  const steps = g.input('term steps', 'float32', ['batch', 'terms', 'steps']);
  const outputs = g.input('term outputs', 'float32', ['batch', 'terms', 'generable']);
  const matches = g.input(MATCHES, 'float32', ['batch', 'length', 'terms']);
  const weights = g.input('term weights', 'float32', ['batch', 'terms']);

  const share = (probabilities: string, chosen: string) =>
    g.sum(g.mul(g.matMul(steps, probabilities), chosen), [2], false);
  const probability = g.add(
    share(PORTS.generated, outputs),
    share(PORTS.copied, g.transpose(matches, [0, 2, 1])),
  );
  const surprise = g.op('Neg', [g.op('Log', [g.add(probability, SMALLEST_PROBABILITY)])]);
  return g.build([g.named(LOSS, g.sum(g.mul(surprise, weights), [1], false))]);
}

/** `stepCount` is the width of the prefix input. */
export function lossInputs(
  vocabulary: Vocabulary,
  functions: readonly (readonly Token[])[],
  terms: readonly (readonly Term[])[],
  stepCount: number,
) {
  const [batch, length, termCount] = [functions.length, longest(functions), longest(terms)];
  const { generable } = vocabulary.file;
  const steps = floats([batch, termCount, stepCount]);
  const outputs = floats([batch, termCount, generable]);
  const matches = floats([batch, length, termCount]);
  const weights = floats([batch, termCount]);
  functions.forEach((tokens, row) => {
    terms[row]!.forEach(({ step, word, weight }, term) => {
      const at = row * termCount + term;
      steps.data[at * stepCount + step] = 1;
      weights.data[at] = weight;
      const outputId = vocabulary.outputId(word);
      if (outputId !== undefined) outputs.data[at * generable + outputId] = 1;
      tokens.forEach((token, i) => {
        if (token.word === word) matches.data[(row * length + i) * termCount + term] = 1;
      });
    });
  });
  return { 'term steps': steps, 'term outputs': outputs, [MATCHES]: matches, 'term weights': weights };
}
