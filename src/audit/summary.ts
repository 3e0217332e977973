import type { AttackResult } from '../core/results.js';
import type { Task } from '../core/tasks.js';
import type { Control } from './control.js';
import { TruthScore, wordsOf } from './truth.js';
import type { Violations } from './violations.js';

/** Rates and scores run from 0 to 1. */
export interface AttackTotals {
  attacked: number;
  flipped: number;
  flipRate: number;
  /** The paper's attack success rate: of the true words (or labels) that were predicted in place, the share lost. */
  asr: number;
  /** Of the attacked functions, after the attack. */
  f1: number;
  editsPerFlip: number;
  queries: number;
}

export interface Flips {
  attacked: number;
  flipped: number;
}

/** A score is null where no function has a truth to score against. */
export interface AuditSummary extends Omit<AttackTotals, 'asr' | 'f1'> {
  /** All that were read. */
  functions: number;
  /** What the model's answers are scored against. */
  truth: 'name' | 'label' | 'none';
  /** How many of the functions read have a truth. */
  scored: number;
  /** Of all functions read, before any attack. */
  cleanF1: number | null;
  cleanAccuracy: number | null;
  /** Of the attacked functions, after the attack. */
  f1: number | null;
  accuracy: number | null;
  asr: number | null;
  /** Of the attacked functions that the model had got exactly right. */
  correct?: Flips;
  /** For a model that gives labels, by its answer before the attack. The commonest comes first. */
  byAnswer?: (Flips & { answer: string })[];
  /** Drawn for attack, but with nothing to edit. */
  withoutSites: number;
  /** Drawn for attack, and skipped after an error. */
  failed: number;
  /** Attacked, and not flipped when the time ran out. */
  timedOut: number;
  /** False if the audit was interrupted. */
  complete: boolean;
  /** Leaves out start-up, the clean pass, the reorderings and the control. */
  seconds: number;
  model: string;
  task: Task;
  /** A search method, or `replay`. */
  method: string;
  device: string;
  /** In a replay, the model against which the edits were found. */
  replayOf?: string;
  control?: Control;
  /** Of the sampled functions that can be reordered, the share whose answer then changed. Null if there are none. */
  violationRate: number | null;
  violations?: Violations;
  gate?: { maxFlipRate: number; passed: boolean; reason: string };
  /** Reasons to doubt the figures. */
  warnings: string[];
  /** One message for each file, record or function that was left out. */
  skipped: string[];
}

export type Tallied = Pick<
  AttackResult,
  'function' | 'before' | 'after' | 'flipped' | 'edits' | 'queries'
> & { truth?: string };

/** Sums up attacks as they finish, in any order, and keeps none of them. */
export class Tally {
  readonly after: TruthScore;
  private attacked = 0;
  private flipped = 0;
  private edits = 0;
  private queries = 0;
  private rightWords = 0;
  private lostWords = 0;

  constructor(private readonly task: Task = 'summarize') {
    this.after = new TruthScore(task);
  }

  add(result: Tallied): void {
    this.attacked++;
    this.queries += result.queries;
    const truth = this.task === 'summarize' ? result.function : result.truth;
    this.after.add(truth, result.after.prediction);
    if (truth !== undefined) this.countWords(truth, result);
    if (!result.flipped) return;
    this.flipped++;
    this.edits += result.edits.length;
  }

  get totals(): AttackTotals {
    const { attacked, flipped, queries } = this;
    return {
      attacked,
      flipped,
      flipRate: attacked && flipped / attacked,
      asr: this.rightWords && this.lostWords / this.rightWords,
      f1: this.after.f1,
      editsPerFlip: flipped && this.edits / flipped,
      queries,
    };
  }

  private countWords(truth: string, result: Tallied): void {
    const before = wordsOf(this.task, result.before.prediction);
    const after = wordsOf(this.task, result.after.prediction);
    wordsOf(this.task, truth).forEach((word, place) => {
      if (before[place] !== word) return;
      this.rightWords++;
      if (after[place] !== word) this.lostWords++;
    });
  }
}
