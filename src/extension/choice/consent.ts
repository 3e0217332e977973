import { createHash } from 'node:crypto';
import { type Memento, window } from 'vscode';
import { COMMAND_PREFIX, isRemote } from '../../models/remote/names.js';
import type { ModelChoice } from '../../protocol/engine.js';
import { orCancel } from '../outcome.js';
import { usersOwn } from '../settings.js';

/** The commands and URLs that the user has agreed to in this workspace. Any change to one needs a new consent. */
export class Consent {
  constructor(private readonly memory: Memento) {}

  /** Throws a CancellationError if the user declines. */
  async obtain(model: ModelChoice): Promise<void> {
    const { name, cwd = '' } = model;
    if (!isRemote(name) || name === String(usersOwn('model')).trim() || this.memory.get(entryOf(model)))
      return;
    const [question, effect] = name.startsWith(COMMAND_PREFIX)
      ? ['Run this command as Misnomer’s model?', `It would run in ${cwd}, with your rights.`]
      : ['Send your code to this address?', 'Each function that you attack would be sent there, many times.'];
    const detail = `${legible(name)}\n\n${effect} It does not come from your user settings.`;
    orCancel(await window.showWarningMessage(question, { modal: true, detail }, 'Allow in This Workspace'));
    await this.grant(model);
  }

  async grant(model: ModelChoice): Promise<void> {
    await this.memory.update(entryOf(model), true);
  }
}

/** A digest, since a name may hold a password. */
function entryOf({ name, cwd }: ModelChoice): string {
  return `consent ${createHash('sha256')
    .update(JSON.stringify([name, cwd]))
    .digest('hex')}`;
}

/** Line breaks, long blanks and marks of direction could push part of a command out of sight. */
function legible(name: string): string {
  return name
    .replace(/[^ -~]/gu, (character) => `\\u{${character.codePointAt(0)!.toString(16)}}`)
    .replace(/ {4,}/g, ' ␣… ');
}
