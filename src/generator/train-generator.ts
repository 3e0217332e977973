import { resolve } from 'node:path';
import type { DataSetOptions } from '../audit/inputs/data-set.js';
import type { Kind } from '../core/kinds.js';
import { Data, noFunction, unlessUneditable, type Sample } from '../harden/data.js';
import { loadModel, type Model, type ModelOptions } from '../models/index.js';
import { whileLocked } from '../training/output-folder.js';
import { runCourse, type Reached, type RunOptions } from '../training/run.js';
import { attemptsOn } from './attempts.js';
import { proposalsCourse } from './course.js';
import { Findings, type Finding } from './findings.js';
import { claimFolder } from './teacher.js';

export interface GeneratorOptions
  extends Omit<ModelOptions, 'generator'>, DataSetOptions, Omit<RunOptions, 'from'> {
  /** As `--model`: the model that the generator learns to move. */
  readonly model?: string;
  /** The most functions searched; 1,000 by default. */
  readonly limit?: number;
  /** Queries for each of them; 64 by default. */
  readonly budget?: number;
  readonly kinds?: readonly Kind[];
  /** Data on which to compare it with `auto`: by default a corpus's validation split, or a tenth of the data. */
  readonly heldOut?: readonly string[];
  readonly onSearch?: (done: number, total: number) => void;
}

export interface GeneratorResult extends Reached {
  /** Those in which the search found an edit to learn from. */
  readonly functions: number;
  /** How many held-out functions each method flips within `queries`. Absent if the run was stopped. */
  readonly validation?: { functions: number; queries: number; auto: number; learned: number };
  readonly skipped: string[];
}

/** A batch holds a number for every site and word, so one huge function would take gigabytes. */
const MOST_SITES = 1000;
const VALIDATION = { functions: 100, queries: 8 };

/** Searches the functions in `paths`, and trains a generator on what was found. Both halves resume from `out`. */
export async function trainGenerator(
  paths: readonly string[],
  out: string,
  options: GeneratorOptions = {},
): Promise<GeneratorResult> {
  const { seed = 0, limit = 1000, kinds, signal } = options;
  const { training, heldOut } = await Data.open(paths, options, seed);
  const { skipped } = training;

  async function withModel<Result>(
    generator: string,
    data: Data,
    count: number,
    use: (samples: Sample[], model: Model) => Promise<Result>,
  ) {
    const model = await loadModel(options.model, { ...options, generator });
    try {
      const samples = await data.shuffled(seed).read(0, count);
      return await use(
        samples.filter(({ program }) => model.languages?.includes(program.language) ?? true),
        model,
      );
    } finally {
      await model.close();
    }
  }

  const findings = await withModel('none', training, limit, (samples, model) =>
    searchAll(samples, model, out, skipped, options),
  );
  if (!findings.length) throw noFunction(paths, [...skipped, 'no edit moved the model']);
  const result = {
    ...(await runCourse(proposalsCourse(findings), out, options)),
    functions: findings.length,
    skipped: [...skipped],
  };

  const { functions, queries } = VALIDATION;
  const attempts = (generator: string, method: 'auto' | 'learned') =>
    withModel(generator, heldOut, functions, (samples, model) =>
      attemptsOn(samples, model, { method, budget: queries, kinds, signal }),
    );
  const [auto, learned] = [await attempts('none', 'auto'), await attempts(resolve(out), 'learned')];
  if (signal?.aborted) return result;
  const flips = (all: typeof auto) => all.filter(({ flipped }) => flipped).length;
  return {
    ...result,
    validation: { functions: auto.length, queries, auto: flips(auto), learned: flips(learned) },
  };
}

function searchAll(
  samples: readonly Sample[],
  model: Model,
  out: string,
  skipped: Set<string>,
  options: GeneratorOptions,
): Promise<Finding[]> {
  const { budget = 64, seed = 0, kinds, signal, onSearch } = options;
  return whileLocked(out, 'training run', async () => {
    await claimFolder(out, model, options);
    const store = await Findings.open(out);
    const findings: Finding[] = [];
    for (const [done, sample] of samples.entries()) {
      onSearch?.(done, samples.length);
      const finding = await unlessUneditable(sample, skipped, () =>
        store.of(sample, model, { budget, seed: seed + done, kinds }, signal),
      );
      if (finding?.edits.length && finding.anchors.length <= MOST_SITES) findings.push(finding);
    }
    return findings;
  });
}
