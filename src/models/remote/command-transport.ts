import type { Discretion } from './discretion.js';
import type { Transport } from './endpoint.js';
import { REMOTE_DEFAULTS, timeoutMsOf, type RemoteOptions } from './options.js';
import { RunningCommand } from './running-command.js';

/** The default time-out of a process's first reply, before which it loads its model. */
const LOADING_SECONDS = 180;

/** Keeps one process of a command, and sends it one request at a time. */
export class CommandTransport implements Transport {
  private running?: RunningCommand;

  constructor(
    private readonly command: string,
    private readonly discretion: Discretion,
    private readonly options: RemoteOptions,
  ) {}

  start(): RunningCommand {
    return (this.running ??= new RunningCommand(this.command, this.options.cwd));
  }

  /** A request that is called off still runs to its reply: loading the model again would cost more. */
  async send(request: object, signal: AbortSignal): Promise<string> {
    const running = this.start();
    const timeoutMs = timeoutMsOf(this.options, running.hasAnswered ? undefined : LOADING_SECONDS);
    const outcome = await running.exchange(asciiJson(request), timeoutMs);
    if ('reply' in outcome) return outcome.reply;
    if (this.running === running) await this.stop();
    signal.throwIfAborted();
    // A process that never answered would fail the same way again, so a request gets one more process at most.
    const { retries = REMOTE_DEFAULTS.retries } = this.options;
    if (running.hasAnswered && retries > 0) return this.send(request, signal);
    const cause = running.stderr.trim() ? `${outcome.failure}; its stderr ends` : outcome.failure;
    throw this.discretion.error(cause, running.stderr, 'end');
  }

  async stop(): Promise<void> {
    const { running } = this;
    this.running = undefined;
    await running?.stop();
  }
}

/** On Windows a command's stdin is seldom read as UTF-8, and some readers end a line at U+2028. */
function asciiJson(value: object): string {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[^ -~]/g, escaped);
}
