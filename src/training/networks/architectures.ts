import { seq2seq } from './seq2seq.js';
import { symc } from './symc.js';
import { transformer } from './transformer.js';

const TRANSFORMER = { size: { width: 192, layers: 3 }, maxTokens: 96, generable: 2048 };

/** Each network that can be trained. The default sizes keep a model's file under 15 MB. */
export const ARCHITECTURES = {
  transformer: { ...TRANSFORMER, build: transformer, reading: 'sequence' },
  symc: { ...TRANSFORMER, build: symc, reading: 'graph' },
  seq2seq: {
    build: seq2seq,
    reading: 'sequence',
    size: { width: 128, layers: 2 },
    maxTokens: 128,
    generable: 5000,
  },
} as const;
