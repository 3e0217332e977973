// One column of the before-and-after report.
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
  /** Of the functions that this model answers exactly right. */
  correct: Flips;
}

/** A clean answer costs a small part of an attack, so this many are scored for each function attacked. */
const READ_PER_ATTACK = 10;
const MOST_F1_LOST = 0.02;
const ONE_ANSWER = 0.9;

export async function measure(
  model: Model,
  heldOut: Data,
  limit: number,
  attack: AttackOptions,
  onProgress: (done: number, total: number) => void,
): Promise<Measurement> {
  const samples = labelled(await heldOut.read(0, READ_PER_ATTACK * limit), model, heldOut.skipped);
  const answers = (await model.predict(samples.map(({ program }) => program))).map((a) => a.prediction);
  const score = new TruthScore(model.task);
  const counts = new Map<string, number>();
  answers.forEach((answer, i) => {
    score.add(samples[i]!.truth, answer);
    counts.set(answer, (counts.get(answer) ?? 0) + 1);
  });

  const all = samples.slice(0, limit);
  const correct = samples.filter(({ truth }, i) => isRight(model.task, truth, answers[i]!)).slice(0, limit);
  const targets = [...new Set([...all, ...correct])];
  const flips = new Map<Labelled, boolean | undefined>();
  for (const target of targets) {
    if (attack.signal?.aborted) break;
    const result = await unlessUneditable(target, heldOut.skipped, () =>
      attackSubject(target, model, attack),
    );
    flips.set(target, result?.flipped);
    onProgress(flips.size, targets.length);
  }
  const tally = (of: readonly Labelled[]): Flips => {
    const outcomes = of.flatMap((target) => flips.get(target) ?? []);
    const [attacked, flipped] = [outcomes.length, outcomes.filter(Boolean).length];
    return { attacked, flipped, flipRate: attacked ? flipped / attacked : null };
  };
  return {
    functions: samples.length,
    cleanF1: score.f1,
    cleanAccuracy: score.accuracy,
    commonestShare: [...counts.values()].reduce((most, count) => Math.max(most, count / samples.length), 0),
    all: tally(all),
    correct: tally(correct),
  };
}

export function warningsOn(before: Measurement, after: Measurement): string[] {
  const points = (share: number) => (100 * share).toFixed(1);
  const lost = before.cleanF1 - after.cleanF1;
  return [
    lost > MOST_F1_LOST &&
      `F1 fell by ${points(lost)} points; a lower --learning-rate or --strength keeps more`,
    before.all.flipped > 0 &&
      after.all.flipRate! >= before.all.flipRate! &&
      'the new model is no harder to flip; more --epochs, more data or a higher --strength may help',
    after.commonestShare > Math.max(before.commonestShare, ONE_ANSWER) &&
      `the new model gives one answer to ${points(after.commonestShare)}% of functions, which alone makes it hard to flip`,
  ].filter((warning) => warning !== false);
}
