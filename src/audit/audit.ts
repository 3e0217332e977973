import { availableParallelism } from 'node:os';
import {
  expandPaths,
  type AttackOptions,
  joinPredictions,
  type FoundFile,
  type Predictions,
} from '../attack/index.js';
import { InputError } from '../core/errors.js';
import { isExactMatch, NameScore } from '../core/f1.js';
import { Random } from '../core/random.js';
import type { ModelOptions } from '../models/index.js';
import { Crew } from './crew.js';
import { Tally, type AttackTotals } from './summary.js';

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
  const crew = new Crew(model, device, threads, signal);
  try {
    const { functions, skipped } = await readAll(files, crew, onProgress);
    if (!functions.length && !signal?.aborted) {
      throw new InputError(`${paths.join(', ')}: no functions found${skipped[0] ? ` (${skipped[0]})` : ''}`);
    }
    const clean = new NameScore();
    for (const { name, prediction } of functions) clean.add(name, prediction);

    const isOnTarget = (prediction: string) =>
      options.target !== undefined && isExactMatch(options.target, prediction);
    const eligible = functions.filter(
      ({ name, prediction }) => (!onlyCorrect || isExactMatch(name, prediction)) && !isOnTarget(prediction),
    );
    const waiting = new Random(options.seed ?? 0).shuffled(eligible);
    await crew.hireFor(Math.min(limit, waiting.length));

    const tally = new Tally();
    let withoutSites = 0;
    const start = performance.now();
    // A function without sites does not count towards the limit, so another is drawn in its place.
    while (waiting.length && tally.totals.attacked < limit && !signal?.aborted) {
      const drawn = waiting
        .splice(0, limit - tally.totals.attacked)
        .sort((a, b) => a.file.localeCompare(b.file));
      await crew.share(drawn, async (member, fn) => {
        const result = await member.call((service) => service.attack(fn, attackOptions));
        if (signal?.aborted) return;
        if (result) tally.add(result);
        else withoutSites++;
        onProgress?.({
          stage: 'attacking',
          done: tally.totals.attacked,
          total: Math.min(limit, eligible.length - withoutSites),
        });
      });
    }
    const seconds = (performance.now() - start) / 1000;
    return {
      functions: functions.length,
      ...tally.totals,
      withoutSites,
      cleanF1: clean.f1,
      seconds,
      device: crew.device!,
      skipped,
    };
  } finally {
    await crew.close();
  }
}

/** The clean pass. Functions come in the files' order, however the threads shared them. */
async function readAll(
  files: readonly FoundFile[],
  crew: Crew,
  onProgress: AuditOptions['onProgress'],
): Promise<Predictions> {
  await crew.hireFor(files.length);
  const read: Predictions[] = [];
  let done = 0;
  await crew.share(files, async (member, file, index) => {
    read[index] = await member.call((service) => service.predict(file));
    onProgress?.({ stage: 'reading', done: ++done, total: files.length });
  });
  return joinPredictions(read);
}
