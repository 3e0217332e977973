// Runs many small programs in one long-lived host process, since starting a runtime costs more than a program.
//
// A host reads one request a line, `MILLISECONDS BASE64_SOURCE`, and answers `BASE64_OUTPUT BASE64_ERROR`.
// The error is empty if the program ran to its end. A host that cannot stop a program exits instead.
import { execa } from 'execa';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const EXTENSIONS = { python: '.py', java: '.java', javascript: '.js', typescript: '.ts' } as const;
export type LanguageId = keyof typeof EXTENSIONS;

export interface Outcome {
  readonly output: string;
  /** Absent if the program compiled and ran to its end. */
  readonly error?: string;
}

const beside = (name: string) => fileURLToPath(new URL(name, import.meta.url));
const NODE_HOST = [process.execPath, '--import', import.meta.resolve('tsx'), beside('node-host.ts')] as const;

const HOSTS: Record<LanguageId, readonly [string, ...string[]]> = {
  python: ['python3', beside('python_host.py')],
  java: ['java', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-Xmx1g', beside('JavaHost.java')],
  javascript: NODE_HOST,
  typescript: [...NODE_HOST, '--typescript'],
};

/** Takes one program at a time. A Java program starts at `Main.main`. */
export class Runner {
  private host?: ReturnType<typeof start>;

  constructor(private readonly language: LanguageId) {}

  async run(source: string, milliseconds = 20_000): Promise<Outcome> {
    const { child, replies } = (this.host ??= start(this.language));
    child.stdin.write(`${milliseconds} ${Buffer.from(source).toString('base64')}\n`);
    const reply = await replies.next();
    if (reply.done) {
      this.host = undefined;
      const { exitCode, signal, stderr, shortMessage } = await child;
      if (exitCode === undefined && signal === undefined) throw new Error(shortMessage);
      return { output: '', error: `ended its host: ${stderr}` };
    }
    const [output = '', error] = reply.value.split(' ').map((part) => Buffer.from(part, 'base64').toString());
    return error ? { output, error } : { output };
  }

  async close(): Promise<void> {
    this.host?.child.stdin.end();
    await this.host?.child;
    this.host = undefined;
  }
}

function start(language: LanguageId) {
  const [command, ...args] = HOSTS[language];
  const child = execa(command, args, {
    reject: false,
    buffer: { stdout: false },
    env: { PYTHONHASHSEED: '0' },
  });
  return { child, replies: createInterface(child.stdout)[Symbol.asyncIterator]() };
}
