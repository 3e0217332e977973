import { availableParallelism } from 'node:os';
import { expandPaths, type AttackOptions, type FunctionPrediction } from '../attack/index.js';
import { InputError } from '../core/errors.js';
import { isExactMatch, NameScore } from '../core/f1.js';
import { range } from '../core/lists.js';
import { Random } from '../core/random.js';
import { Thread } from '../core/threads.js';
import type { ModelOptions } from '../models/index.js';
import { Tally, type AttackTotals } from './summary.js';
import type { AuditService } from './thread.js';

export interface AuditOptions extends Omit<AttackOptions, 'onProgress'>, ModelOptions {
  /** A bundled model's name or a model folder. Each thread opens its own copy. */
  readonly model?: string;
  /** The most functions attacked. They are drawn by the seed alone, so two methods meet the same ones. */
  readonly limit?: number;
  /** Attack only the functions whose name the model gets exactly right, as the paper does. */
  readonly onlyCorrect?: boolean;
  readonly onProgress?: (progress: { stage: 'reading' | 'attacking'; done: number; total: number }) => void;
}

export interface AuditSummary extends AttackTotals {
  /** All that were read. */
  functions: number;
  /** Drawn for attack, but with nothing to edit. */
  withoutSites: number;
  /** Of all functions read, before any attack. */
  cleanF1: number;
  /** Leaves out start-up and the clean pass. */
  seconds: number;
  device: string;
  /** One message for each file, or part of one, that could not be read. */
  skipped: string[];
}

/** Attacks the functions in files and folders, on every core. If cancelled, it sums up those that were finished. */
export async function audit(paths: readonly string[], options: AuditOptions = {}): Promise<AuditSummary> {
  const {
    model,
    device,
    threads = availableParallelism(),
    limit = Infinity,
    onlyCorrect,
    signal,
    onProgress,
    ...attackOptions
  } = options;
  const files = await expandPaths(paths);
  const workers = range(Math.min(threads, limit)).map(() => new Thread<AuditService>('audit-thread'));
  type Worker = (typeof workers)[number];

  async function spread<Job>(
    jobs: readonly Job[],
    run: (worker: Worker, job: Job, index: number) => Promise<void>,
  ) {
    const waiting = jobs.entries();
    await Promise.all(
      workers.map(async (worker) => {
        for (const [index, job] of waiting) if (!signal?.aborted) await run(worker, job, index);
      }),
    );
  }

  try {
    const open = (worker: Worker) => worker.call((service) => service.open(model, { device, threads: 1 }));
    const devices = await Promise.all(workers.map(open));

    const read = files.map(() => ({ functions: [] as FunctionPrediction[], skipped: [] as string[] }));
    let done = 0;
    await spread(files, async (worker, file, index) => {
      read[index] = await worker.call((service) => service.predict(file));
      onProgress?.({ stage: 'reading', done: ++done, total: files.length });
    });
    const functions = read.flatMap((file) => file.functions);
    if (!functions.length && !signal?.aborted)
      throw new InputError(`${paths.join(', ')}: no functions found`);
    const clean = new NameScore();
    for (const { name, prediction } of functions) clean.add(name, prediction);

    const eligible = functions.filter(
      ({ name, prediction }) => !onlyCorrect || isExactMatch(name, prediction),
    );
    const waiting = new Random(options.seed ?? 0).shuffled(eligible);
    const tally = new Tally();
    let withoutSites = 0;
    const start = performance.now();
    // A function without sites does not count towards the limit, so another is drawn in its place.
    while (waiting.length && tally.totals.attacked < limit && !signal?.aborted) {
      const drawn = waiting
        .splice(0, limit - tally.totals.attacked)
        .sort((a, b) => a.file.localeCompare(b.file));
      await spread(drawn, async (worker, fn) => {
        const result = await worker.call((service) => service.attack(fn, attackOptions));
        if (result) tally.add(result);
        else withoutSites++;
        onProgress?.({
          stage: 'attacking',
          done: tally.totals.attacked,
          total: Math.min(limit, eligible.length - withoutSites),
        });
      });
    }
    return {
      functions: functions.length,
      ...tally.totals,
      withoutSites,
      cleanF1: clean.f1,
      seconds: (performance.now() - start) / 1000,
      device: devices[0]!,
      skipped: read.flatMap((file) => file.skipped),
    };
  } finally {
    await Promise.all(workers.map((worker) => worker.close()));
  }
}
