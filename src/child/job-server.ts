import {
  type CancellationToken,
  type MessageConnection,
  type RequestParam,
  ResponseError,
} from 'vscode-jsonrpc/node';
import { InputError, ModelError } from '../core/errors.js';
import { type Job, REFUSED, type Tracked } from '../protocol/engine.js';

/** Runs jobs one at a time, so that none can close a model that another is using. */
export class JobServer {
  private idle: Promise<unknown> = Promise.resolve();

  constructor(private readonly connection: MessageConnection) {}

  serve<Params, Progress, Reply>(
    job: Job<Params, Progress, Reply>,
    run: (params: Params, signal: AbortSignal, onProgress: (progress: Progress) => void) => Promise<Reply>,
  ): void {
    this.connection.onRequest(job.request.method, (params: Tracked<Params>, token: CancellationToken) => {
      const controller = new AbortController();
      if (token.isCancellationRequested) controller.abort();
      token.onCancellationRequested(() => controller.abort());
      const onProgress = (progress: Progress) =>
        void this.connection.sendProgress(
          job.progress,
          params.progressToken,
          progress as RequestParam<Progress>,
        );

      const reply = this.idle.then(() => run(params, controller.signal, onProgress));
      this.idle = Promise.allSettled([reply]);
      return reply.catch(rethrowForTheEditor);
    });
  }
}

function rethrowForTheEditor(error: unknown): never {
  if (error instanceof InputError || error instanceof ModelError) {
    throw new ResponseError(REFUSED, error.message);
  }
  // Only the message crosses the channel; the stack reaches the log through stderr.
  console.error(error);
  throw error;
}
