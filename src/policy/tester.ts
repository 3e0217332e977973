// The sandbox, in a small process of its own. To start a program from a process that holds a language model costs more
// than the tests do, since each start copies the page tables.
import { execaNode } from 'execa';
import { assetPath } from '../assets.js';
import { untilAborted } from '../core/aborting.js';
import { InputError, ModelError } from '../core/errors.js';
import type { SandboxOptions, Tests } from '../reward/index.js';
import type { RunningOptions } from './options.js';

export interface Job {
  readonly source: string;
  readonly tests: Tests;
  /** Where the tests were written, for messages. */
  readonly place: string;
}

export type Request = { options: SandboxOptions } | { jobs: readonly Job[] };
export type Reply = { shares: number[]; cpuSeconds: number } | { error: string; isInput: boolean };

export class Tester {
  /** So far, inside the sandbox and around it. */
  cpuSeconds = 0;
  // Apart from the terminal, or Ctrl+C would end tests that then count as failed. It ends when its channel closes.
  private readonly child = execaNode(assetPath('dist', 'tester-process.js'), {
    ipc: true,
    nodeOptions: [],
    detached: true,
    stdio: 'ignore',
    reject: false,
  });

  private constructor(private readonly signal?: AbortSignal) {}

  static async open({ runCode, python, testTimeout, testMemory, signal }: RunningOptions): Promise<Tester> {
    if (!runCode)
      throw new InputError(
        "the tasks' tests run what the model writes, in a sandbox; pass --run-code to allow that",
      );
    const tester = new Tester(signal);
    try {
      await tester.ask({ options: { python, seconds: testTimeout, megabytes: testMemory } });
      return tester;
    } catch (error) {
      await tester.close();
      throw error;
    }
  }

  /** The share of its tests that each program passes. One call at a time. */
  shares(jobs: readonly Job[]): Promise<number[]> {
    return this.ask({ jobs });
  }

  async close(): Promise<void> {
    this.child.kill();
    await this.child;
  }

  private async ask(request: Request): Promise<number[]> {
    const exchange = Promise.all([this.child.getOneMessage(), this.child.sendMessage(request)]).catch(
      (cause: unknown) => {
        throw new ModelError("the sandbox's process has ended", { cause });
      },
    );
    const [reply] = (await untilAborted(exchange, this.signal)) as [Reply, unknown];
    if ('error' in reply) throw new (reply.isInput ? InputError : ModelError)(reply.error);
    this.cpuSeconds = reply.cpuSeconds;
    return reply.shares;
  }
}
