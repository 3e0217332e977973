import { CancellationError, type Command, commands, type LogOutputChannel, window } from 'vscode';
import { InputError, messageOf } from '../core/errors.js';
import type { AttackResult } from '../core/results.js';
import { COMMANDS } from './commands.js';
import { SET_KEY, withoutLinks } from './wording.js';

/** What a command did, for callers of `executeCommand`. The user has already been shown the same. */
export type Outcome =
  | { status: 'shown'; result: AttackResult }
  | { status: 'applied' | 'done' | 'cancelled' }
  | { status: 'refused' | 'failed'; message: string };

/** A command's work. One that resolves to nothing is `done`. */
export type Action = () => PromiseLike<Outcome | undefined> | PromiseLike<void> | undefined;

/** What a lens or a row does when it is clicked. */
export function commandFor(title: string, action: Action, tooltip?: string): Command {
  return { command: COMMANDS.act, title, tooltip, arguments: [action] };
}

/** For what a question or a job leaves when the user backs out of it. */
export function orCancel<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new CancellationError();
  return value;
}

/** Turns whatever a command throws into one notification. */
export async function reportingFailure(log: LogOutputChannel, action: Action): Promise<Outcome> {
  try {
    return (await action()) ?? { status: 'done' };
  } catch (error) {
    if (error instanceof CancellationError) return { status: 'cancelled' };
    const message = messageOf(error);
    if (error instanceof InputError) {
      log.warn(message);
      const buttons = message.includes(SET_KEY) ? [SET_KEY] : [];
      void window
        .showWarningMessage(withoutLinks(message), ...buttons)
        .then((chosen) => chosen && commands.executeCommand(COMMANDS.setKey));
      return { status: 'refused', message };
    }
    log.error(error instanceof Error ? error : message);
    void window.showErrorMessage(`Misnomer failed: ${withoutLinks(message)}`, 'Show Log').then((chosen) => {
      if (chosen) log.show();
    });
    return { status: 'failed', message };
  }
}
