import pLimit from 'p-limit';

type Work<Result> = (signal: AbortSignal) => Promise<Result>;

/** Shares the process's one thread. Foreground work interleaves; background work runs alone, in the gaps. */
export class Scheduler {
  private readonly inForeground = new Set<Promise<unknown>>();
  private readonly inTurn = pLimit(1);
  private inBackground?: AbortController;

  /** `onIdle` is called whenever the last running work ends. */
  constructor(private readonly onIdle: () => void) {}

  async foreground<Result>(work: Work<Result>, signal: AbortSignal): Promise<Result> {
    this.inBackground?.abort();
    const running = work(signal);
    this.inForeground.add(running);
    try {
      return await running;
    } finally {
      this.inForeground.delete(running);
      this.rest();
    }
  }

  /** Work that was interrupted is started again, and its partial result dropped. Rejects if `signal` aborts. */
  background<Result>(work: Work<Result>, signal: AbortSignal): Promise<Result> {
    return this.inTurn(async () => {
      for (;;) {
        while (this.inForeground.size) await Promise.allSettled(this.inForeground);
        signal.throwIfAborted();
        this.inBackground = new AbortController();
        const interruption = AbortSignal.any([signal, this.inBackground.signal]);
        try {
          const result = await work(interruption);
          if (!interruption.aborted) return result;
        } catch (error) {
          if (!interruption.aborted) throw error;
        } finally {
          this.inBackground = undefined;
          this.rest();
        }
      }
    });
  }

  /** Versions of a text queue up behind a long parse, and only the last is still wanted. */
  async aside<Result>(work: Work<Result>, signal: AbortSignal): Promise<Result> {
    signal.throwIfAborted();
    return work(signal);
  }

  private rest(): void {
    if (!this.inForeground.size && !this.inBackground) this.onIdle();
  }
}
