import { type CancellationToken, type Disposable, EventEmitter, type LogOutputChannel, window } from 'vscode';
import { ResponseError } from 'vscode-jsonrpc/node';
import { InputError } from '../core/errors.js';
import { isRemote } from '../models/remote/names.js';
import {
  DOWNLOADING,
  type Job,
  KEY,
  type ModelChoice,
  OPENED,
  type Opened,
  REFUSED,
} from '../protocol/engine.js';
import { EngineProcess } from './engine-process.js';
import { inEditorTerms } from './wording.js';

/** A job whose process dies is run once more. A second death is probably the job's own doing. */
const ATTEMPTS = 2;

/** Runs jobs in a child process, which it starts on first use and replaces when it dies. */
export class Engine implements Disposable {
  private process?: EngineProcess;
  private disposed = false;
  private readonly downloads = new EventEmitter<{ path: string; bytes: number }>();
  private readonly openings = new EventEmitter<{ model: ModelChoice; opened: Opened }>();
  readonly onDownload = this.downloads.event;
  readonly onOpened = this.openings.event;

  constructor(
    private readonly script: string,
    private readonly log: LogOutputChannel,
    private readonly keyFor: (model: string) => PromiseLike<string | undefined>,
  ) {}

  get pid(): number | undefined {
    return this.process?.pid;
  }

  /** Resolves to `undefined` when the job was cancelled and left no reply. */
  async run<Params, Progress, Reply>(
    job: Job<Params, Progress, Reply>,
    params: Params,
    token: CancellationToken,
    onProgress: (progress: Progress) => void = () => undefined,
  ): Promise<Reply | undefined> {
    const isWanted = () => !token.isCancellationRequested && !this.disposed;
    for (let attempt = 1; isWanted(); attempt++) {
      const process = this.livingProcess();
      try {
        return await process.run(job, params, token, onProgress);
      } catch (error) {
        if (!isWanted()) break;
        if (error instanceof ResponseError && error.code === REFUSED)
          throw new InputError(inEditorTerms(error.message));
        if (!process.ending) throw error;
        if (asksRemoteModel(params)) {
          throw new InputError(
            `The engine ended (${process.ending}). A command or URL is asked again only by you.`,
          );
        }
        if (attempt === ATTEMPTS) {
          throw new Error(`the engine ended unexpectedly (${process.ending})`, { cause: error });
        }
      }
    }
    return undefined;
  }

  /** Closes every model. Jobs on a local model start again in a new process. */
  restart(reason: string): void {
    this.process?.end(reason);
  }

  dispose(): void {
    this.disposed = true;
    this.process?.end('it is no longer needed');
  }

  private livingProcess(): EngineProcess {
    if (this.process && !this.process.ending) return this.process;
    this.process = new EngineProcess(this.script, this.log, (cause) => {
      void window.showWarningMessage(
        `Misnomer’s engine ended unexpectedly (${cause}), and will be restarted.`,
      );
    });
    const { connection } = this.process;
    connection.onRequest(KEY, async ({ name }) => (await this.keyFor(name)) ?? null);
    connection.onNotification(DOWNLOADING, (file) => this.downloads.fire(file));
    connection.onNotification(OPENED, (opening) => this.openings.fire(opening));
    return this.process;
  }
}

function asksRemoteModel(params: unknown): boolean {
  const { model, models = [model] } = params as { model?: ModelChoice; models?: (ModelChoice | undefined)[] };
  return models.some((choice) => choice && isRemote(choice.name));
}
