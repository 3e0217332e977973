import { setImmediate } from 'node:timers/promises';
import type { AttackProgress, AttackResult } from '../core/results.js';
import { LONGEST_TIMER_MS } from '../core/timers.js';

export interface Limits {
  /** The most programs that the search may send through the model. */
  readonly budget?: number;
  /** In seconds. */
  readonly timeout?: number;
  /** Cancelling is an outcome, which keeps the best result so far. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: AttackProgress) => void;
}

/** Ends a search from inside the oracle, so that no search needs to check for the end. */
export class Stop extends Error {
  constructor(readonly reason: AttackResult['stopped']) {
    super(reason);
  }
}

/** Resolves to why `work` ended. */
export async function untilStopped(work: Promise<unknown>): Promise<AttackResult['stopped']> {
  try {
    await work;
    return 'finished';
  } catch (error) {
    if (error instanceof Stop) return error.reason;
    throw error;
  }
}

/** The queries and the time that one attack has. */
export class Allowance {
  queries = 0;
  private readonly start = performance.now();

  constructor(private readonly limits: Limits) {}

  get seconds(): number {
    return (performance.now() - this.start) / 1000;
  }

  stopIfLate(): void {
    if (this.limits.timeout !== undefined && this.seconds >= this.limits.timeout) throw new Stop('timeout');
  }

  /** Grants up to `wanted` queries, or stops the search if it cannot grant `needed`. */
  async take(wanted: number, needed = wanted): Promise<number> {
    const { budget = Infinity, signal, onProgress } = this.limits;
    onProgress?.({ queries: this.queries });
    // A run of the model blocks the thread, so this is where a cancellation can arrive.
    await setImmediate();
    if (signal?.aborted) throw new Stop('cancelled');
    this.stopIfLate();
    if (this.queries + needed > budget) throw new Stop('budget');
    const granted = Math.min(wanted, budget - this.queries);
    this.queries += granted;
    return granted;
  }

  /** Gives `work` a signal that stops the search when it is cancelled or its time runs out. */
  async interruptible<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const { timeout = Infinity, signal } = this.limits;
    const controller = new AbortController();
    const cancel = () => controller.abort(new Stop('cancelled'));
    const timer = setTimeout(
      () => controller.abort(new Stop('timeout')),
      Math.min(1000 * (timeout - this.seconds), LONGEST_TIMER_MS),
    );
    signal?.addEventListener('abort', cancel);
    try {
      return await work(controller.signal);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
    }
  }
}
