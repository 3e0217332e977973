import type { Program } from '../core/source.js';

/** Stands in where a graph must run before there is any input: to learn shapes, to warm up, to time a device. */
export const SAMPLE_PROGRAM: Program = {
  language: 'python',
  name: 'count_words',
  source: `def count_words(path):
    counts = {}
    for word in open(path).read().split():
        counts[word] = counts.get(word, 0) + 1
    return sorted(counts.items(), key=lambda pair: pair[1], reverse=True)`,
};
