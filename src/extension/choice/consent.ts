import { createHash } from 'node:crypto';
import { type Memento, window } from 'vscode';
import { COMMAND_PREFIX, isRemote } from '../../models/remote/names.js';
import type { ModelChoice } from '../../protocol/engine.js';
import { orCancel } from '../outcome.js';
import { usersOwn } from '../settings.js';

/** A hub's model, which a manifest can name too. */
export const mayDownload = (name: string) => !isRemote(name) && /^hf:|\.json$/.test(name);

/** The models that the user has agreed to in this workspace. Any change to one needs a new consent. */
export class Consent {
  constructor(private readonly memory: Memento) {}

  /** Throws a CancellationError if the user declines. */
  async obtain(model: ModelChoice): Promise<void> {
    const asked = questionAbout(model);
    if (!asked || this.memory.get(entryOf(model))) return;
    const [question, effect] = asked;
    const prompt = model.prompt === undefined ? [] : [`Prompt: ${legible(model.prompt)}`];
    const detail = [legible(model.name), ...prompt, effect].join('\n\n');
    orCancel(await window.showWarningMessage(question, { modal: true, detail }, 'Allow in This Workspace'));
    await this.grant(model);
  }

  async grant(model: ModelChoice): Promise<void> {
    await this.memory.update(entryOf(model), true);
  }
}

function questionAbout({ name, cwd = '', prompt }: ModelChoice): [string, string] | undefined {
  // Even the user's own command runs the files of whichever folder is open.
  if (name.startsWith(COMMAND_PREFIX))
    return ['Run this command as Misnomer’s model?', `It would run in ${cwd}, with your rights.`];
  const isOwn = name === String(usersOwn('model')).trim();
  if (mayDownload(name) && !isOwn)
    return ['Download this model?', 'It may be large, and it does not come from your user settings.'];
  if (!isRemote(name) || (isOwn && (prompt === undefined || prompt === usersOwn('prompt')))) return undefined;
  const foreign = isOwn ? 'The prompt' : 'The address';
  return [
    'Send your code to this address?',
    `Each function that you attack would be sent there, many times. ${foreign} does not come from your user settings.`,
  ];
}

/** A digest, since a name may hold a password. */
function entryOf({ name, cwd, prompt }: ModelChoice): string {
  return `consent ${createHash('sha256')
    .update(JSON.stringify([name, cwd, prompt]))
    .digest('hex')}`;
}

/** Line breaks, long blanks and marks of direction could push part of a command out of sight. */
function legible(name: string): string {
  return name
    .replace(/[^ -~]/gu, (character) => `\\u{${character.codePointAt(0)!.toString(16)}}`)
    .replace(/ {4,}/g, ' ␣… ');
}
