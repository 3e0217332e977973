// Typed calls to objects that live in worker threads.
import { expose, wrap, type Remote } from 'comlink';
import { MessageChannel, Worker, workerData, type MessagePort } from 'node:worker_threads';
import { assetPath } from '../assets.js';
import { InputError, messageOf, ModelError } from './errors.js';

export class Thread<Service> {
  private readonly worker: Worker;
  private readonly service: Remote<Service>;
  private readonly pending = new Set<(error: Error) => void>();
  private failure?: ModelError;

  /** `entry` names a bundle in dist/ that calls `serve`. */
  constructor(entry: string) {
    // The runtime reads this from the process, where a worker thread cannot set it.
    process.env.ORT_DISABLE_TELEMETRY = '1';
    const { port1, port2 } = new MessageChannel();
    this.worker = new Worker(assetPath('dist', `${entry}.js`), {
      execArgv: [],
      workerData: port2,
      transferList: [port2],
    });
    this.service = wrap<Service>(port1);
    this.worker.on('error', (error) => {
      this.failure = new ModelError(`a worker thread failed: ${messageOf(error)}`);
      for (const reject of this.pending) reject(this.failure);
    });
  }

  /** Rejects if the thread dies, where a bare remote call would wait for ever. */
  call<Result>(use: (service: Remote<Service>) => Promise<Result>): Promise<Result> {
    if (this.failure) return Promise.reject(this.failure);
    return new Promise((resolve, reject) => {
      this.pending.add(reject);
      void use(this.service)
        .then(resolve, (error: unknown) => reject(revived(error as Error)))
        .finally(() => this.pending.delete(reject));
    });
  }

  async close(): Promise<void> {
    await this.worker.terminate();
  }
}

/** An error crosses threads with its name, but not its class. */
function revived(error: Error): Error {
  if (error.name === 'InputError') return new InputError(error.message);
  return error.name === 'ModelError' ? new ModelError(error.message) : error;
}

export function serve(service: object): void {
  expose(service, workerData as MessagePort);
}
