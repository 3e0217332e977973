import { integers } from '../../onnx/graph.js';
import { PORTS } from './ports.js';
import type { Token } from './tokenize.js';
import { BOUNDARY, type Vocabulary } from './vocabulary.js';

export const longest = (rows: readonly { length: number }[]) =>
  Math.max(1, ...rows.map(({ length }) => length));

/** Pads rows of ids with zeros to one length. */
export function padded(rows: readonly (readonly number[])[]) {
  const width = longest(rows);
  const tensor = integers([rows.length, width]);
  rows.forEach((row, i) => tensor.data.set(row, i * width));
  return tensor;
}

export function sourceInputs(vocabulary: Vocabulary, functions: readonly (readonly Token[])[]) {
  return {
    [PORTS.words]: padded(functions.map((tokens) => tokens.map(({ word }) => vocabulary.wordId(word)))),
    [PORTS.glue]: padded(functions.map((tokens) => tokens.map(({ glue }) => vocabulary.glueId(glue)))),
  };
}

export function prefixInput(vocabulary: Vocabulary, names: readonly (readonly string[])[]) {
  return {
    [PORTS.prefix]: padded(names.map((name) => [BOUNDARY, ...name].map((word) => vocabulary.wordId(word)))),
  };
}
