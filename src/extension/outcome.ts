import { type LogOutputChannel, window } from 'vscode';
import { InputError, messageOf } from '../core/errors.js';
import type { AttackResult } from '../core/results.js';

/** What a command did, for callers of `executeCommand`. The user has already been shown the same. */
export type Outcome =
  | { status: 'shown'; result: AttackResult }
  | { status: 'applied' }
  | { status: 'cancelled' }
  | { status: 'refused' | 'failed'; message: string };

/** Turns whatever a command throws into one notification. */
export async function reportingFailure(
  log: LogOutputChannel,
  command: () => Promise<Outcome>,
): Promise<Outcome> {
  try {
    return await command();
  } catch (error) {
    const message = messageOf(error);
    if (error instanceof InputError) {
      log.warn(message);
      void window.showWarningMessage(message);
      return { status: 'refused', message };
    }
    log.error(error instanceof Error ? error : message);
    void window.showErrorMessage(`Misnomer failed: ${message}`, 'Show Log').then((chosen) => {
      if (chosen) log.show();
    });
    return { status: 'failed', message };
  }
}
