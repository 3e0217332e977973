import { addAbortListener } from 'node:events';

/** Rejects as soon as the signal aborts, for work that cannot hear it. */
export function untilAborted<Result>(work: Promise<Result>, signal?: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const link = signal && addAbortListener(signal, () => reject(signal.reason as Error));
    void work.then(resolve, reject).finally(() => link?.[Symbol.dispose]());
  });
}
