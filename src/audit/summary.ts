import { NameScore } from '../core/f1.js';
import type { AttackResult } from '../core/results.js';
import { subTokens } from '../core/words.js';

/** Rates and scores run from 0 to 1. */
export interface AttackTotals {
  attacked: number;
  flipped: number;
  flipRate: number;
  /** The paper's attack success rate: of the words of true names that were predicted in place, the share lost. */
  asr: number;
  /** Of the attacked functions, after the attack. */
  f1: number;
  editsPerFlip: number;
  queries: number;
}

export type Tallied = Pick<AttackResult, 'function' | 'before' | 'after' | 'flipped' | 'edits' | 'queries'>;

/** Sums up attacks as they finish, in any order, and keeps none of them. */
export class Tally {
  private readonly names = new NameScore();
  private flipped = 0;
  private edits = 0;
  private queries = 0;
  private rightWords = 0;
  private lostWords = 0;

  add(result: Tallied): void {
    const [before, after] = [result.before.prediction.split(' '), result.after.prediction.split(' ')];
    subTokens(result.function).forEach((word, place) => {
      if (before[place] !== word) return;
      this.rightWords++;
      if (after[place] !== word) this.lostWords++;
    });
    this.names.add(result.function, result.after.prediction);
    this.queries += result.queries;
    if (!result.flipped) return;
    this.flipped++;
    this.edits += result.edits.length;
  }

  get totals(): AttackTotals {
    const { flipped, queries, names } = this;
    return {
      attacked: names.functions,
      flipped,
      flipRate: names.functions && flipped / names.functions,
      asr: this.rightWords && this.lostWords / this.rightWords,
      f1: names.f1,
      editsPerFlip: flipped && this.edits / flipped,
      queries,
    };
  }
}
