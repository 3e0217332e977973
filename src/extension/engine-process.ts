import { type ChildProcess, fork } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { CancellationToken, LogOutputChannel } from 'vscode';
import {
  createMessageConnection,
  IPCMessageReader,
  IPCMessageWriter,
  type MessageConnection,
  type RequestParam,
} from 'vscode-jsonrpc/node';
import type { SourceFile } from '../core/source.js';
import type { Job, Tracked } from '../protocol/engine.js';
import { TextSender } from '../protocol/held-texts.js';

/** The child hears a cancel between batches. One that takes longer than this is stuck. */
const CANCEL_GRACE_MS = 10_000;

/** One life of the child process. */
export class EngineProcess {
  /** How the process ended, once it has. */
  ending?: string;
  readonly connection: MessageConnection;
  private readonly child: ChildProcess;
  private readonly texts = new TextSender();
  private jobsSent = 0;

  constructor(
    script: string,
    private readonly log: LogOutputChannel,
    private readonly onDeath: (cause: string) => void,
  ) {
    this.child = fork(script, {
      // The extension host's own flags, such as its debugging port, are not for the child.
      execArgv: [],
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    log.info(`Started the engine as process ${this.child.pid ?? 'unknown'}`);
    createInterface(this.child.stderr!).on('line', (line) => log.warn(line));
    this.child.on('exit', (code, signal) => this.died(signal ?? `exit code ${code ?? 'unknown'}`));
    this.child.on('error', (error) => this.died(error.message));

    this.connection = createMessageConnection(
      new IPCMessageReader(this.child),
      new IPCMessageWriter(this.child),
    );
    this.connection.listen();
  }

  get pid(): number | undefined {
    return this.ending ? undefined : this.child.pid;
  }

  async run<Params, Progress, Reply>(
    job: Job<Params, Progress, Reply>,
    params: Params,
    token: CancellationToken,
    onProgress: (progress: Progress) => void,
  ): Promise<Reply> {
    const progressToken = ++this.jobsSent;
    const progress = this.connection.onProgress(job.progress, progressToken, onProgress);
    let deadline: NodeJS.Timeout | undefined;
    const cancellation = token.onCancellationRequested(() => {
      // Nobody waits for other jobs, and the child may be in the middle of opening a large model.
      if (job.priority !== 'foreground') return;
      deadline = setTimeout(() => this.end('it ignored a cancel'), CANCEL_GRACE_MS);
    });
    try {
      const { file } = params as { file?: SourceFile };
      const packed = { ...params, ...(file && { file: this.texts.pack(file) }) };
      const tracked = { ...packed, progressToken, priority: job.priority } as RequestParam<Tracked<Params>>;
      return await this.connection.sendRequest(job.request, tracked, token);
    } finally {
      clearTimeout(deadline);
      cancellation.dispose();
      progress.dispose();
    }
  }

  /** Kills the process, which has nothing to save, and rejects the jobs that it was running. */
  end(reason: string): void {
    if (this.ending) return;
    this.ending = reason;
    this.child.kill('SIGKILL');
    this.connection.dispose();
    this.log.info(`The engine ended: ${reason}`);
  }

  private died(cause: string): void {
    if (this.ending) return;
    this.end(cause);
    this.onDeath(cause);
  }
}
