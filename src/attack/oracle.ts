import { rankedBy } from '../core/lists.js';
import { batchSizes } from '../models/batching.js';
import type { Model } from '../models/index.js';
import type { Candidate, Outcome } from '../search/index.js';
import { Stop, type Allowance } from './allowance.js';
import { confirm, type Confirmed } from './confirm.js';
import type { EditSpace } from './edit-space.js';
import { looksMet, outcomeOf, type Goal } from './goal.js';

const REJECTED: Outcome = { 'cross-entropy': -Infinity, 'carlini-wagner': -Infinity };

/** Scores candidates for every search: in batches, once each, within the allowance, and keeping the best. */
export class Oracle {
  /** The latest confirmed flip. */
  flip?: Confirmed;
  /** The candidate nearest the goal. */
  closest?: { candidate: Candidate; isMet: boolean; value: number };
  private readonly known = new Map<string, Outcome>();

  constructor(
    private readonly space: EditSpace,
    private readonly model: Model,
    private readonly goal: Goal,
    private readonly allowance: Allowance,
  ) {}

  /** Scores candidates in order, and stops the search at the first that flips. */
  async score(candidates: readonly Candidate[]): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    for (const batch of this.growingBatches(candidates)) {
      const earlier = this.closest;
      const results = await this.measure(batch);
      const scored = results.map((outcome, i) => ({ candidate: batch[i]!, outcome }));
      for (const entry of rankedBy(scored, ({ outcome }) => outcome[this.goal.guide])) {
        if (looksMet(entry.outcome) && !this.goal.keepsGoing) {
          await this.stopIfConfirmed(entry.candidate);
          entry.outcome = REJECTED;
        }
        this.remember(entry.candidate, entry.outcome);
      }
      if (this.closest !== earlier) await this.stopIfTotal();
      if (results.length < batch.length) throw new Stop('budget');
      outcomes.push(...scored.map(({ outcome }) => outcome));
    }
    return outcomes;
  }

  /** Small at first, to stop soon after an early flip. */
  private *growingBatches(candidates: readonly Candidate[]): Generator<Candidate[]> {
    const { first, most } = batchSizes(this.model.device);
    let size = first;
    for (let start = 0; start < candidates.length; size = Math.min(most, 2 * size))
      yield candidates.slice(start, (start += size));
  }

  /** A candidate that meets the goal outranks any that does not. */
  private remember(candidate: Candidate, outcome: Outcome): void {
    const [isMet, value] = [looksMet(outcome) && !this.goal.ignoresFlips, outcome[this.goal.guide]];
    const best = this.closest ?? { isMet: false, value: -Infinity };
    if (candidate.length && (isMet === best.isMet ? value > best.value : isMet))
      this.closest = { candidate, isMet, value };
  }

  private async stopIfTotal(): Promise<void> {
    if (!this.goal.isTotal || !this.closest?.isMet) return;
    const [answer] = await this.model.predict([this.space.program(this.closest.candidate)]);
    if (this.goal.isTotal(answer!.prediction)) throw new Stop('finished');
  }

  private async stopIfConfirmed(candidate: Candidate): Promise<void> {
    const confirmed = await confirm(this.space, this.model, this.goal, candidate);
    if (!confirmed || !this.goal.isMetBy(confirmed.verdict.prediction)) return;
    this.flip = confirmed;
    throw new Stop('flipped');
  }

  /** Returns fewer outcomes than candidates when the budget runs out among them. */
  private async measure(candidates: readonly Candidate[]): Promise<Outcome[]> {
    const programs = candidates.map((candidate) => this.space.program(candidate));
    const readings = programs.map((program) => this.model.reading(program));
    const fresh = [...new Set(readings)].filter((reading) => !this.known.has(reading));
    const granted = fresh.slice(0, await this.allowance.take(fresh.length, 0));
    const asked = granted.map((reading) => programs[readings.indexOf(reading)]!);
    const scores = await this.allowance.interruptible((signal) =>
      this.model.score(asked, this.goal.answer, signal),
    );
    granted.forEach((reading, i) => this.known.set(reading, outcomeOf(this.goal, scores[i]!)));

    const firstUnknown = readings.findIndex((reading) => !this.known.has(reading));
    return readings
      .slice(0, firstUnknown < 0 ? undefined : firstUnknown)
      .map((reading) => this.known.get(reading)!);
  }
}
