import { range } from '../../src/core/lists.js';
import type { Model } from '../../src/models/index.js';
import { SAMPLE_PROGRAM } from '../../src/models/sample.js';

const ANSWER = 'count words';
const WORDS = ['total', 'count'];
const HOLE = { spans: [{ start: 16, end: 20 }], kept: 0.5, weights: Float32Array.of(0.25, 0.25) };

/** What a search spends its time on, each for `count` programs, and each giving numbers that devices should agree on. */
export const HOT_PATHS = {
  async scores(model: Model, count: number): Promise<number[]> {
    const programs = range(count).map((i) => ({
      ...SAMPLE_PROGRAM,
      source: SAMPLE_PROGRAM.source.repeat(1 + (i % 2)),
    }));
    return (await model.score(programs, ANSWER)).flatMap(({ loss, margin }) => [loss, margin]);
  },

  async gradients(model: Model, count: number): Promise<number[]> {
    const blends = range(count).map(() => ({ program: SAMPLE_PROGRAM, holes: [HOLE] }));
    const slopes = await model.gradients!.relax(WORDS, ANSWER).slopes(blends, 'cross-entropy');
    return slopes.flat().flatMap(({ kept, weights }) => [kept, ...weights]);
  },
};
