import type { CancellationToken, Disposable, LogOutputChannel } from 'vscode';
import { ResponseError } from 'vscode-jsonrpc/node';
import { InputError } from '../core/errors.js';
import { type Job, REFUSED } from '../protocol/engine.js';
import { EngineProcess } from './engine-process.js';

/** A job whose process dies is run once more. A second death is probably the job's own doing. */
const ATTEMPTS = 2;

/** Runs jobs in a child process, which it starts on first use and replaces when it dies. */
export class Engine implements Disposable {
  private process?: EngineProcess;
  private disposed = false;

  constructor(
    private readonly script: string,
    private readonly log: LogOutputChannel,
  ) {}

  get pid(): number | undefined {
    return this.process?.pid;
  }

  /** Resolves to `undefined` when the job was cancelled and left no reply. */
  async run<Params, Progress, Reply>(
    job: Job<Params, Progress, Reply>,
    params: Params,
    token: CancellationToken,
    onProgress: (progress: Progress) => void,
  ): Promise<Reply | undefined> {
    const isWanted = () => !token.isCancellationRequested && !this.disposed;
    for (let attempt = 1; isWanted(); attempt++) {
      const process = this.livingProcess();
      try {
        return await process.run(job, params, token, onProgress);
      } catch (error) {
        if (!isWanted()) break;
        if (error instanceof ResponseError && error.code === REFUSED) throw new InputError(error.message);
        if (!process.ending) throw error;
        if (attempt === ATTEMPTS) {
          throw new Error(`the engine ended unexpectedly (${process.ending})`, { cause: error });
        }
      }
    }
    return undefined;
  }

  dispose(): void {
    this.disposed = true;
    this.process?.end('the window closed');
  }

  private livingProcess(): EngineProcess {
    if (!this.process || this.process.ending) this.process = new EngineProcess(this.script, this.log);
    return this.process;
  }
}
