import {
  type CancellationToken,
  type MessageConnection,
  type RequestParam,
  ResponseError,
} from 'vscode-jsonrpc/node';
import { InputError, ModelError } from '../core/errors.js';
import { type Job, REFUSED, type Tracked } from '../protocol/engine.js';
import { type SentFile, TextReceiver } from '../protocol/held-texts.js';
import { Scheduler } from './scheduler.js';

/** Turns requests into calls, with a signal that cancels them and a way to report progress. */
export class JobServer {
  private readonly scheduler: Scheduler;
  private readonly texts = new TextReceiver();

  constructor(
    private readonly connection: MessageConnection,
    onIdle: () => void,
  ) {
    this.scheduler = new Scheduler(onIdle);
  }

  serve<Params, Progress, Reply>(
    job: Job<Params, Progress, Reply>,
    run: (params: Params, signal: AbortSignal, onProgress: (progress: Progress) => void) => Promise<Reply>,
  ): void {
    this.connection.onRequest(job.request.method, (tracked: Tracked<Params>, token: CancellationToken) => {
      const { progressToken, priority = job.priority, ...params } = tracked;
      // Each text builds on the last, so every request is unpacked as it arrives, even one that is cancelled.
      const { file } = params as { file?: SentFile };
      const whole = { ...params, ...(file && { file: this.texts.unpack(file) }) } as Params;
      const controller = new AbortController();
      if (token.isCancellationRequested) controller.abort();
      token.onCancellationRequested(() => controller.abort());
      const onProgress = (progress: Progress) =>
        void this.connection.sendProgress(job.progress, progressToken, progress as RequestParam<Progress>);

      const work = (signal: AbortSignal) => run(whole, signal, onProgress);
      return this.scheduler[priority](work, controller.signal).catch((error: unknown) => {
        if (error instanceof InputError || error instanceof ModelError) {
          throw new ResponseError(REFUSED, error.message);
        }
        // Only the message crosses the channel; the stack reaches the log through stderr.
        if (!controller.signal.aborted) console.error(error);
        throw error;
      });
    });
  }
}
