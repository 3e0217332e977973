// The two kinds of step. Each draws its chance from the seed and its own number, so a resumed run repeats an unbroken one.
import { hash } from 'node:crypto';
import { range, sum } from '../core/lists.js';
import { Random } from '../core/random.js';
import { FULL_LEARNING_RATE, type State } from '../training/optimizer.js';
import type { Trainer } from '../training/trainer.js';
import type { Checkpoint } from './checkpoint.js';
import { CpuClock } from './cpu-clock.js';
import type { Judge, Judged } from './judge.js';
import { adaptersIn } from './network/adapters.js';
import type { Trace, Weighted } from './network/objective.js';
import type { Settings } from './options.js';
import type { Policy } from './policy.js';
import type { Task } from './tasks.js';

/** At the first step. It falls to zero, so that the last batch does not tilt the result. */
const WARM_UP_RATE = 0.003;
/** Rewards that differ by less than this differ by rounding. */
const LEAST_ADVANTAGE = 1e-9;

export const seedOf = (...parts: (string | number)[]) =>
  hash('sha256', parts.join(), 'buffer').readUInt32LE() >>> 1;

export class Steps {
  private readonly solved = new Map<Task, Trace[]>();

  constructor(
    private readonly policy: Policy,
    private readonly trainer: Trainer,
    private readonly tasks: readonly Task[],
    private readonly settings: Settings,
  ) {}

  /** Raises the likelihood of every solution of some tasks. */
  async imitate(at: Checkpoint): Promise<Checkpoint> {
    const { warmUp: total, signal } = this.settings;
    const step = at.warmUp.length;
    const traces: Trace[] = [];
    for (const task of this.batchOf(
      this.tasks.filter(({ solutions }) => solutions.length),
      step,
    )) {
      signal?.throwIfAborted();
      traces.push(...(await this.tracesOf(task, at.state)));
    }
    const weighted = traces.map((trace) => ({ trace, weight: 1 / traces.length }));
    const { state, loss } = await this.update(at.state, weighted, step, WARM_UP_RATE * (1 - step / total));
    // The running means of one objective would mislead the other.
    return { ...at, state: step + 1 < total ? state : adaptersIn(state), warmUp: [...at.warmUp, loss] };
  }

  /** Moves towards the samples that earned more than the others of their task. */
  async reinforce(at: Checkpoint, judge: Judge): Promise<Checkpoint> {
    const { seed, samples, maxTokens, learningRate, signal } = this.settings;
    const step = at.history.length;
    const clock = new CpuClock(at.cpuSeconds, judge.tester);
    const tasks = this.batchOf(this.tasks, step);
    const random = new Random(seedOf(seed, 'samples', step));
    const drawn = await clock.time('sampling', () =>
      this.policy.sample(at.state, tasks, { samples, maxTokens, random, signal }),
    );
    const groups: Judged[][] = [];
    for (const [i, task] of tasks.entries())
      groups.push(await judge.rewards(task, drawn[i]!, seedOf(seed, 'search', step), clock));

    const weighted = groups.flatMap((group) => {
      const baseline = meanOver(group, ({ total }) => total);
      return group
        .filter(({ total }) => Math.abs(total - baseline) > LEAST_ADVANTAGE)
        .map(({ sample, total }) => ({
          trace: sample,
          weight: ((total - baseline) * sample.count) / (samples * tasks.length),
        }));
    });
    const { state } = weighted.length
      ? await clock.time('update', () => this.update(at.state, weighted, step, learningRate))
      : at;

    const all = groups.flat();
    const record = {
      reward: meanOver(all, ({ total }) => total),
      standard: meanOver(all, ({ standard }) => standard),
      robust: meanOver(all, ({ total, standard }) => total - standard),
      passRate: meanOver(all, ({ standard }) => Number(standard === 1)),
      distinct: all.length,
    };
    return { ...at, state, history: [...at.history, record], cpuSeconds: clock.seconds };
  }

  private update(state: State, weighted: readonly Weighted[], step: number, rate: number) {
    const advice = 'the last checkpoint is kept, and a lower --learning-rate may help';
    return this.trainer.step(
      state,
      this.policy.objective.batches(weighted),
      step,
      rate / FULL_LEARNING_RATE,
      advice,
    );
  }

  /** The frozen layers never change, so a solution goes through them once. */
  private async tracesOf(task: Task, state: State): Promise<Trace[]> {
    const traces = this.solved.get(task) ?? [];
    for (const solution of task.solutions.slice(traces.length))
      traces.push(await this.policy.trace(state, task, solution));
    this.solved.set(task, traces);
    return traces;
  }

  /** Each pass over the tasks takes them in a new order. */
  private batchOf(tasks: readonly Task[], step: number): Task[] {
    const size = Math.min(this.settings.batchSize, tasks.length);
    const pass = Math.floor((step * size) / tasks.length);
    const order = range(2).flatMap((i) =>
      new Random(seedOf(this.settings.seed, 'order', pass + i)).shuffled(tasks),
    );
    return order.slice((step * size) % tasks.length).slice(0, size);
  }
}

function meanOver(judged: readonly Judged[], value: (of: Judged) => number): number {
  return (
    sum(judged.map((one) => one.sample.count * value(one))) / sum(judged.map(({ sample }) => sample.count))
  );
}
