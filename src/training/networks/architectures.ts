import { seq2seq } from './seq2seq.js';
import { transformer } from './transformer.js';

/** Each network that can be trained. The default sizes keep a model's file under 15 MB. */
export const ARCHITECTURES = {
  transformer: {
    build: transformer,
    size: { width: 192, layers: 3 },
    maxTokens: 96,
    generable: 2048,
    copies: true,
  },
  seq2seq: {
    build: seq2seq,
    size: { width: 128, layers: 2 },
    maxTokens: 128,
    generable: 5000,
    copies: false,
  },
};
