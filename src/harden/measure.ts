// The before-and-after report.
import { attackSubject, type AttackOptions } from '../attack/index.js';
import { isRight, TruthScore } from '../audit/truth.js';
import type { Model } from '../models/index.js';
import { unlessUneditable, type Data } from './data.js';
import { labelled, type Labelled } from './labels.js';

export interface Flips {
  attacked: number;
  flipped: number;
  /** Null if nothing was attacked. */
  flipRate: number | null;
}

/** Scores run from 0 to 1. */
export interface Measurement {
  functions: number;
  cleanF1: number;
  /** The share answered exactly right. */
  cleanAccuracy: number;
  /** The share that get the commonest answer. Near 1, a model is hard to flip only because it says one thing. */
  commonestShare: number;
  all: Flips;
  /** Of the functions that both models answer exactly right. */
  correct: Flips;
}

/** A clean answer costs a small part of an attack, so this many are scored for each function attacked. */
const READ_PER_ATTACK = 10;
const MOST_F1_LOST = 0.02;
const ONE_ANSWER = 0.9;
const FEWEST_ATTACKED = 30;

/** Measures each model on the same functions. Each is opened in turn, since two large ones may not fit. */
export async function measure(
  models: readonly (() => Promise<Model>)[],
  heldOut: Data,
  limit: number,
  attack: AttackOptions,
  onProgress: (model: number, done: number, total: number) => void,
): Promise<Measurement[]> {
  const read = await heldOut.read(0, READ_PER_ATTACK * limit);
  const cleans = [];
  for (const open of models)
    cleans.push(await withModel(open, (model) => cleanPass(model, labelled(read, model, heldOut.skipped))));
  const { samples } = cleans[0]!;
  const rights = cleans.map(({ right }) => right);
  const all = samples.slice(0, limit);
  const correct = samples.filter((_, i) => rights.every((right) => right[i])).slice(0, limit);
  const targets = [...new Set([...all, ...correct])];

  const measurements: Measurement[] = [];
  for (const [side, open] of models.entries()) {
    const flips = new Map<Labelled, boolean | undefined>();
    await withModel(open, async (model) => {
      for (const target of targets) {
        if (attack.signal?.aborted) break;
        const result = await unlessUneditable(target, heldOut.skipped, () =>
          attackSubject(target, model, attack),
        );
        flips.set(target, result?.flipped);
        onProgress(side, flips.size, targets.length);
      }
    });
    const tally = (of: readonly Labelled[]): Flips => {
      const outcomes = of.flatMap((target) => flips.get(target) ?? []);
      const [attacked, flipped] = [outcomes.length, outcomes.filter(Boolean).length];
      return { attacked, flipped, flipRate: attacked ? flipped / attacked : null };
    };
    measurements.push({ ...cleans[side]!.scores, all: tally(all), correct: tally(correct) });
  }
  return measurements;
}

async function cleanPass(model: Model, samples: readonly Labelled[]) {
  const answers = (await model.predict(samples.map(({ program }) => program))).map((a) => a.prediction);
  const score = new TruthScore(model.task);
  const counts = new Map<string, number>();
  answers.forEach((answer, i) => {
    score.add(samples[i]!.truth, answer);
    counts.set(answer, (counts.get(answer) ?? 0) + 1);
  });
  const commonestShare = [...counts.values()].reduce(
    (most, count) => Math.max(most, count / samples.length),
    0,
  );
  return {
    samples,
    right: samples.map(({ truth }, i) => isRight(model.task, truth, answers[i]!)),
    scores: { functions: samples.length, cleanF1: score.f1, cleanAccuracy: score.accuracy, commonestShare },
  };
}

async function withModel<Result>(
  open: () => Promise<Model>,
  use: (model: Model) => Promise<Result>,
): Promise<Result> {
  const model = await open();
  try {
    return await use(model);
  } finally {
    await model.close();
  }
}

export function warningsOn(before: Measurement, after: Measurement): string[] {
  const points = (share: number) => (100 * share).toFixed(1);
  const lost = before.cleanF1 - after.cleanF1;
  return [
    after.correct.attacked < FEWEST_ATTACKED &&
      `the report attacked only ${after.correct.attacked} that both models get right, too few for a rate to mean much`,
    lost > MOST_F1_LOST &&
      `F1 fell by ${points(lost)} points; a lower --learning-rate or --strength keeps more`,
    before.all.flipped > 0 &&
      after.all.flipRate! >= before.all.flipRate! &&
      'the new model is no harder to flip; more --epochs, more data or a higher --strength may help',
    after.commonestShare > Math.max(before.commonestShare, ONE_ANSWER) &&
      `the new model gives one answer to ${points(after.commonestShare)}% of functions, which alone makes it hard to flip`,
  ].filter((warning) => warning !== false);
}
