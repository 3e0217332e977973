import { availableParallelism } from 'node:os';
import { execa } from 'execa';
import pLimit from 'p-limit';
import which from 'which';
import { InputError, messageOf } from '../../core/errors.js';
import { range } from '../../core/lists.js';
import { LONGEST_TIMER_MS } from '../../core/timers.js';
import { HARNESS } from './harness.js';
import { findInterpreter } from './interpreter.js';
import {
  SANDBOX_DEFAULTS,
  type RunOptions,
  type SandboxOptions,
  type TestRun,
  type Tests,
} from './options.js';
import { SCRATCH_BYTES, userToBecome, wallsAround } from './walls.js';

const MOST_PROCESSES = 16;
const MOST_OPEN_FILES = 64;
/** The harness keeps each test's time. This much later, the code must have stopped the harness. */
const GRACE_SECONDS = 20;

const HOW_TO_GET_ONE =
  'Tests run only in a sandbox, which needs Linux and bubblewrap 0.8 or later (apt install bubblewrap, or ' +
  "conda-forge's), with user namespaces allowed. Without one, give the standard reward as a number";

type Line = { cpuSeconds: number } & (
  { total: number; syntaxError?: string } | { badTests: string } | { error: string | null }
);

/** Runs Python programs against their tests, each in a bubblewrap sandbox of its own. It needs no closing. */
export class Sandbox {
  /** Spent inside so far, which this process's own usage leaves out. */
  cpuSeconds = 0;
  private readonly inTurn = pLimit(availableParallelism());

  private constructor(
    private readonly bubblewrap: string,
    private readonly commandLine: readonly string[],
    private readonly seconds: number,
    private readonly bytes: number,
  ) {}

  /** Throws an `InputError` unless a program really runs in it. */
  static async open(options: SandboxOptions = {}): Promise<Sandbox> {
    const {
      python = SANDBOX_DEFAULTS.python,
      seconds = SANDBOX_DEFAULTS.seconds,
      megabytes = SANDBOX_DEFAULTS.megabytes,
    } = options;
    if (!(seconds > 0 && megabytes > 0 && Number.isFinite(seconds + megabytes)))
      throw new InputError("the sandbox's seconds and megabytes must be numbers above 0");
    const bubblewrap = await which('bwrap', { nothrow: true });
    if (!bubblewrap) throw new InputError(`bwrap: not found. ${HOW_TO_GET_ONE}`);
    const interpreter = await findInterpreter(python);
    const commandLine = [...wallsAround(interpreter), interpreter.executable, '-s', '-B', '-c', HARNESS];
    const bytes = Math.round(megabytes * 2 ** 20);
    const trial = new Sandbox(bubblewrap, commandLine, GRACE_SECONDS, bytes).run('import math, struct', [
      'pass',
    ]);
    const [fault] = await trial.then(
      ({ errors }) => errors,
      (error: unknown) => [messageOf(error)],
    );
    if (fault) throw new InputError(`the sandbox does not work (${fault}). ${HOW_TO_GET_ONE}`);
    return new Sandbox(bubblewrap, commandLine, seconds, bytes);
  }

  /** Whatever the code does is a result. Tests that do not compile are an `InputError`. */
  async run(code: string, tests: Tests, { module = 'solution', signal }: RunOptions = {}): Promise<TestRun> {
    const { lines, stderr } = await this.inTurn(() => this.converse(code, tests, module, signal));
    signal?.throwIfAborted();
    const [head, ...rest] = lines;
    if (head && 'badTests' in head) throw new InputError(`the tests cannot be run: ${head.badTests}`);
    if (!head || !('total' in head))
      throw new Error(stderr.split('\n').at(-1) || 'the sandbox did not start');
    const { total, syntaxError } = head;
    const errors = range(total).map((i) => {
      const line = rest[i];
      return line && 'error' in line ? line.error : (syntaxError ?? 'the program broke the harness');
    });
    return { passed: errors.filter((error) => error === null).length, total, errors, syntaxError };
  }

  private async converse(code: string, tests: Tests, module: string, signal?: AbortSignal) {
    const { seconds } = this;
    const limits = {
      AS: this.bytes,
      NPROC: MOST_PROCESSES,
      NOFILE: MOST_OPEN_FILES,
      FSIZE: SCRATCH_BYTES,
      CORE: 0,
    };
    const withoutMark = (text: string) => text.replace(/^\uFEFF/, '');
    const job = {
      code: withoutMark(code),
      tests: typeof tests === 'string' ? withoutMark(tests) : tests,
      module,
      seconds,
      limits,
      user: userToBecome(),
    };
    const child = execa(this.bubblewrap, this.commandLine, {
      input: JSON.stringify(job),
      extendEnv: false,
      env: {},
      reject: false,
      cancelSignal: signal,
      killSignal: 'SIGKILL',
    });
    const silence = setTimeout(
      () => child.kill(),
      Math.min(1000 * (seconds + GRACE_SECONDS), LONGEST_TIMER_MS),
    );
    child.stdout.on('data', () => silence.refresh());
    const { stdout, stderr } = await child;
    clearTimeout(silence);
    // A module that the tests import may print too.
    const written = stdout.split('\n').filter((line) => /^\{"cpuSeconds": .*\}$/.test(line));
    const lines = written.map((line) => JSON.parse(line) as Line);
    this.cpuSeconds += lines.at(-1)?.cpuSeconds ?? 0;
    return { lines, stderr };
  }
}
