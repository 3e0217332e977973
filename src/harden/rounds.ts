// Min-max training, a round at a time: edit some functions against the current weights, then take steps on them.
import { range, rankedBy } from '../core/lists.js';
import { Random } from '../core/random.js';
import { RUNS_PER_STEP } from '../training/batches.js';
import { FULL_LEARNING_RATE, type State } from '../training/optimizer.js';
import type { Trainer } from '../training/trainer.js';
import { Adversary, type Found } from './adversary.js';
import type { Data } from './data.js';
import { labelled } from './labels.js';
import type { HardenOptions, Recipe } from './options.js';
import type { Pair, Trainee } from './trainees/trainee.js';

/** Where a run stands between two rounds. What follows depends on nothing else, so a run can resume. */
export interface Position {
  /** Functions read, over all epochs. */
  readonly done: number;
  readonly step: number;
  readonly state: State;
}

/** Opening the model anew takes about as long as a step, and examples go stale as the weights move. */
const BATCHES_PER_ROUND = 16;
const WARM_UP_STEPS = 20;

export class Rounds {
  readonly total: number;
  private epoch?: { index: number; data: Data };

  constructor(
    private readonly trainee: Trainee,
    private readonly trainer: Trainer,
    private readonly data: Data,
    private readonly recipe: Recipe,
    private readonly context: Pick<HardenOptions, 'signal' | 'onProgress'> & { scratch: string },
  ) {
    this.total = Math.ceil(recipe.epochs * data.size);
  }

  /** Undefined if the run was stopped before the round's end. */
  async next(from: Position): Promise<{ position: Position; found: Found[] } | undefined> {
    const { recipe, total, context } = this;
    const start = from.done % this.data.size;
    const count = Math.min(BATCHES_PER_ROUND * recipe.batchSize, this.data.size - start, total - from.done);
    const random = new Random(recipe.seed + from.done);
    let loss: number | undefined;
    // Editing and training each count for half of a round.
    const report = (halves: number) =>
      context.onProgress?.({
        stage: 'training',
        done: Math.floor(from.done + (count * halves) / 2),
        total,
        loss,
      });

    const edited = await this.edit(from, [start, start + count], random, report);
    if (!edited) return undefined;
    let { state, step } = from;
    const steps = this.deal(edited.pairs, random);
    for (const [i, runs] of steps.entries()) {
      if (context.signal?.aborted) return undefined;
      const left = 1 - (from.done + (count * i) / steps.length) / total;
      const warmUp = Math.min(WARM_UP_STEPS, total / recipe.batchSize / 10);
      const rate = (Math.min(left, (step + 1) / warmUp) * recipe.learningRate) / FULL_LEARNING_RATE;
      const batches = runs.flatMap((run) => this.trainee.feeds(run));
      const result = await this.trainer.step(
        state,
        batches,
        step++,
        rate,
        'lower --learning-rate, in a new folder',
      );
      state = result.state;
      loss = result.loss / runs.flat().length;
      report(1 + (i + 1) / steps.length);
    }
    return { position: { done: from.done + count, step, state }, found: edited.found };
  }

  private async edit(
    { done, state }: Position,
    [start, end]: readonly [number, number],
    random: Random,
    report: (share: number) => void,
  ): Promise<{ pairs: Pair[]; found: Found[] } | undefined> {
    const index = Math.floor(done / this.data.size);
    if (this.epoch?.index !== index)
      this.epoch = { index, data: this.data.shuffled(this.recipe.seed - index - 1) };
    const { signal, scratch } = this.context;
    const model = await this.trainee.open(state, scratch);
    try {
      const samples = labelled(await this.epoch.data.read(start, end), model, this.data.skipped);
      const adversary = new Adversary(model, this.recipe, random, this.data.skipped);
      const targets = await adversary.targets(samples);
      const found: Found[] = [];
      for (const [i, target] of targets.entries()) {
        const one = await adversary.attack(target, signal);
        if (signal?.aborted) return undefined;
        if (one) found.push(one);
        report((i + 1) / targets.length);
      }
      return { pairs: [...found, ...(await adversary.scramble(samples, found))], found };
    } finally {
      await model.close();
    }
  }

  /** Each step has one run from each band of lengths: little is padding, and the step is still a fair sample. */
  private deal(pairs: readonly Pair[], random: Random): Pair[][][] {
    const steps = Math.ceil(pairs.length / this.recipe.batchSize);
    const sorted = rankedBy(pairs, ({ edited }) => this.trainee.lengthOf(edited));
    const bands = evenParts(sorted, RUNS_PER_STEP).map((band) => random.shuffled(evenParts(band, steps)));
    return range(steps)
      .map((step) => bands.map((band) => band[step]!).filter((run) => run.length))
      .filter((runs) => runs.length);
  }
}

function evenParts<Item>(items: readonly Item[], count: number): Item[][] {
  const edge = (part: number) => Math.floor((part * items.length) / count);
  return range(count).map((part) => items.slice(edge(part), edge(part + 1)));
}
