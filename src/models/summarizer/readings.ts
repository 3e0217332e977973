// The two ways in which a summarizer can read a function. Its manifest says which.
import { hash } from 'node:crypto';
import type { Program } from '../../core/source.js';
import { loadParsers } from '../../languages/index.js';
import type { Feeds } from '../../onnx/session.js';
import { graphInputs, relationsOf } from './graph-inputs.js';
import { graphTokens, type GraphToken } from './graph-tokens.js';
import { sourceInputs } from '../words/inputs.js';
import { tokenize, type Token } from '../words/tokenize.js';
import type { Vocabulary } from '../words/vocabulary.js';

export const READING_NAMES = ['sequence', 'graph'] as const;
export type ReadingName = (typeof READING_NAMES)[number];

/** Its methods take only the tokens that it has made. */
export interface Reading<Made extends Token = Token> {
  /** Must finish before `tokens` is called. */
  prepare?(): Promise<void>;
  tokens(program: Program, limit?: number): Made[];
  inputs(vocabulary: Vocabulary, functions: readonly (readonly Made[])[]): Feeds;
  /** Equal only for functions that the network cannot tell apart. */
  key(tokens: readonly Made[]): string;
}

const sequence: Reading = {
  tokens: tokenize,
  inputs: sourceInputs,
  key: (tokens) => tokens.map(({ glue, word }) => `${glue} ${word}`).join(' '),
};

const graph: Reading<GraphToken> = {
  prepare: loadParsers,
  tokens: graphTokens,
  inputs: graphInputs,
  key: (tokens) =>
    [
      sequence.key(tokens),
      tokens.map(({ place, position, ending = '' }) => `${place} ${position} ${ending}`).join(' '),
      hash('sha256', relationsOf(tokens), 'base64'),
    ].join('\n'),
};

export const READINGS: Record<ReadingName, Reading> = { sequence, graph };
