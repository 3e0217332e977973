import { memo } from '../../core/memo.js';
import { integers } from '../../onnx/graph.js';
import type { GraphToken } from './graph-tokens.js';
import { longest, padded, sourceInputs } from '../words/inputs.js';
import { GRAPH_PORTS } from '../words/ports.js';
import type { Vocabulary } from '../words/vocabulary.js';

export function graphInputs(vocabulary: Vocabulary, functions: readonly (readonly GraphToken[])[]) {
  const each = (idOf: (token: GraphToken) => number) => padded(functions.map((tokens) => tokens.map(idOf)));
  const length = longest(functions);
  const relations = integers([functions.length, length, length]);
  functions.forEach((tokens, row) => {
    const [square, count] = [relationsOf(tokens), tokens.length];
    for (let i = 0; i < count; i++)
      relations.data.set(square.subarray(i * count, (i + 1) * count), (row * length + i) * length);
  });
  return {
    ...sourceInputs(vocabulary, functions),
    [GRAPH_PORTS.positions]: each(({ position }) => position),
    [GRAPH_PORTS.places]: each(({ place }) => place),
    [GRAPH_PORTS.endings]: each(({ ending }) => (ending === undefined ? 0 : vocabulary.glueId(ending))),
    [GRAPH_PORTS.relations]: relations,
  };
}

/** For each pair of tokens, twice their statements' distances, plus 1 if they are the same local. */
export const relationsOf = memo((tokens: readonly GraphToken[]): Uint8Array => {
  const statements = [...new Set(tokens.map(({ statement }) => statement))];
  const distances = statements.map((one) => statements.map((other) => one.distancesWith(other)));
  const indices = tokens.map(({ statement }) => statements.indexOf(statement));
  const variables = tokens.map(({ variable }) => variable);
  const relations = new Uint8Array(tokens.length ** 2);
  let at = 0;
  variables.forEach((variable, i) => {
    const row = distances[indices[i]!]!;
    for (let j = 0; j < tokens.length; j++)
      relations[at++] = 2 * row[indices[j]!]! + (variable && variable === variables[j] ? 1 : 0);
  });
  return relations;
});
