import { chunks, range } from '../core/lists.js';
import { Random } from '../core/random.js';
import type { Feeds } from '../onnx/session.js';
import type { Lessons, Sized } from './courses/course.js';

/** A step is several runs, each of functions of about one length, so that little is padding. */
export const RUNS_PER_STEP = 4;
const STEPS_PER_POOL = 16;

/** Deals out shuffled training data. A step's batches depend only on its number and the seed, so a run can resume. */
export class Batches<Example extends Sized> {
  private pool?: { index: number; steps: Example[][][] };
  private epoch?: { index: number; order: number[] };

  constructor(
    private readonly lessons: Lessons<Example>,
    private readonly count: number,
    private readonly batchSize: number,
    private readonly seed: number,
  ) {}

  at(step: number): Feeds[] {
    const index = Math.floor(step / STEPS_PER_POOL);
    if (this.pool?.index !== index) this.pool = { index, steps: this.deal(index) };
    return this.pool.steps[step % STEPS_PER_POOL]!.map((run) => this.lessons.feeds(run));
  }

  private deal(pool: number): Example[][][] {
    const size = STEPS_PER_POOL * this.batchSize;
    const examples = Array.from({ length: size }, (_, i) =>
      this.lessons.example(this.indexAt(pool * size + i)),
    );
    examples.sort((a, b) => b.tokens.length - a.tokens.length);
    const runs = chunks(examples, this.batchSize / RUNS_PER_STEP);
    // Each step takes one run from each band of lengths, and so sees a fair sample.
    const random = new Random(this.seed + pool);
    const bands = chunks(runs, STEPS_PER_POOL).map((band) => random.shuffled(band));
    return range(STEPS_PER_POOL).map((step) => bands.map((band) => band[step]!));
  }

  private indexAt(place: number): number {
    const index = Math.floor(place / this.count);
    if (this.epoch?.index !== index)
      this.epoch = { index, order: new Random(this.seed - index - 1).shuffled(range(this.count)) };
    return this.epoch.order[place % this.count]!;
  }
}
