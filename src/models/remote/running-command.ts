import type { Socket } from 'node:net';
import { LONGEST_REPLY, TOO_LONG } from './endpoint.js';
import { spawnTree, type ProcessTree } from './process-tree.js';

/** Far more than is quoted, so that a key cut in two here is never part of the quote. */
const STDERR_KEPT = 16_000;
/** What a command gets to end by itself. */
const GRACE_MS = 1000;

const endingOf = (code: number | null, signal: string | null) =>
  signal ? `was killed by ${signal}` : `exited with code ${code!}`;

/** One run of a model's command, which answers each line with a line. */
export class RunningCommand {
  hasAnswered = false;
  stderr = '';
  private readonly tree: ProcessTree;
  private unread = '';
  /** How the command ended, once it has. */
  private ending?: string;
  private readonly waiting = new Set<() => void>();

  constructor(command: string, cwd?: string) {
    this.tree = spawnTree(command, cwd);
    const { child } = this.tree;
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      if (this.unread.length <= LONGEST_REPLY) this.unread += text;
      if (text.includes('\n') || this.unread.length > LONGEST_REPLY) this.notify();
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-STDERR_KEPT);
    });
    // A broken pipe is reported as the command's end, which says more.
    child.stdin.on('error', () => undefined);
    child.on('exit', (code, signal) => {
      this.tree.kill();
      // A process that it left out of reach may hold its pipes open for good.
      setTimeout(() => this.end(endingOf(code, signal)), GRACE_MS).unref();
    });
    child.on('error', (error) => this.end(`could not start in ${cwd ?? '.'} (${error.message})`));
    child.on('close', (code, signal) => this.end(endingOf(code, signal)));
    // Only the timers below keep Misnomer alive, so a model that is never closed does not.
    for (const handle of [child, ...(child.stdio as unknown as Socket[])]) handle.unref();
  }

  async exchange(request: string, timeoutMs: number): Promise<{ reply: string } | { failure: string }> {
    const nextLine = () => /^\s*(\S[^\n]*)\n/.exec(this.unread);
    const isFlooded = () => this.unread.length > LONGEST_REPLY;
    this.tree.child.stdin.write(`${request}\n`);
    await this.until(() => nextLine() ?? this.ending ?? isFlooded(), timeoutMs);
    const line = nextLine();
    if (line) {
      this.unread = this.unread.slice(line[0].length);
      this.hasAnswered = true;
      return { reply: line[1]! };
    }
    if (this.ending) return { failure: `the command ${this.ending} before it answered` };
    if (isFlooded()) return { failure: TOO_LONG };
    return { failure: `no line on stdout within ${timeoutMs / 1000} s (see --request-timeout)` };
  }

  /** The end of its input asks a command to finish. */
  async stop(): Promise<void> {
    this.tree.child.stdin.end();
    await this.until(() => this.ending, GRACE_MS);
    this.tree.kill();
    await this.until(() => this.ending, GRACE_MS);
    this.end('was stopped');
  }

  private end(how: string): void {
    this.ending ??= how;
    this.notify();
  }

  private notify(): void {
    for (const check of this.waiting) check();
  }

  private until(isDone: () => unknown, timeoutMs: number): Promise<void> {
    return new Promise((resolve) => {
      const finish = () => {
        clearTimeout(timer);
        this.waiting.delete(check);
        resolve();
      };
      const check = () => isDone() && finish();
      const timer = setTimeout(finish, timeoutMs);
      this.waiting.add(check);
      check();
    });
  }
}
