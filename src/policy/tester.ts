// The sandbox, in a small process of its own. To start a program from a process that holds a language model costs more
// than the tests do, since each start copies the page tables.
import { execaNode } from 'execa';
import { assetPath } from '../assets.js';
import { untilAborted } from '../core/aborting.js';
import { InputError, ModelError } from '../core/errors.js';
import type { SandboxOptions, TestRun, Tests } from '../reward/index.js';
import type { RunningOptions } from './options.js';

export type Request = { options: SandboxOptions } | { code: string; tests: Tests };
export type Reply = { id: number } & (
  { run?: TestRun; cpuSeconds: number } | { error: string; isInput: boolean }
);

export class Tester {
  /** So far, inside the sandbox and around it. */
  cpuSeconds = 0;
  // Apart from the terminal, or Ctrl+C would end tests that then count as failed. It ends when its channel closes.
  private readonly child = execaNode(assetPath('dist', 'tester-process.js'), {
    ipc: true,
    buffer: false,
    nodeOptions: [],
    detached: true,
    stdio: 'ignore',
    reject: false,
  });
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private asked = 0;

  private constructor(private readonly signal?: AbortSignal) {
    void this.listen();
  }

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

  /** Runs programs as a `Sandbox` does. `place` is where the tests were written, for messages. */
  at(place: string) {
    return { run: async (code: string, tests: Tests) => (await this.ask({ code, tests }, `${place}: `))! };
  }

  async close(): Promise<void> {
    this.child.kill();
    await this.child;
  }

  private async ask(request: Request, place = ''): Promise<TestRun | undefined> {
    const id = this.asked++;
    const answered = new Promise<Reply>((resolve) => {
      this.waiting.set(id, resolve);
      if (this.child.connected) this.child.sendMessage([id, request]).catch(() => resolve(ended(id)));
      else resolve(ended(id));
    });
    const reply = await untilAborted(answered, this.signal).finally(() => this.waiting.delete(id));
    if ('error' in reply)
      throw reply.isInput ? new InputError(place + reply.error) : new ModelError(reply.error);
    this.cpuSeconds = reply.cpuSeconds;
    return reply.run;
  }

  private async listen(): Promise<void> {
    for await (const reply of this.child.getEachMessage() as AsyncIterable<Reply>)
      this.waiting.get(reply.id)?.(reply);
    for (const [id, resolve] of this.waiting) resolve(ended(id));
  }
}

const ended = (id: number): Reply => ({ id, error: "the sandbox's process has ended", isInput: false });
