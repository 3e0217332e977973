import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { EventEmitter, type Uri, workspace } from 'vscode';
import { InputError } from '../../core/errors.js';
import { COMMAND_PREFIX, isRemote, publicName } from '../../models/remote/names.js';
import { idOfModel, type ModelChoice, type Opened } from '../../protocol/engine.js';
import { homeOf, rootOf } from '../documents.js';
import { setting } from '../settings.js';
import { type Consent, mayDownload } from './consent.js';

/** Empty until the model has been tried. */
export interface Standing extends Partial<Opened> {
  /** Why it does not run. */
  trouble?: string;
}

/** Which model the settings name, whether it may run, and how it has fared. */
export class Models {
  readonly bundled: readonly string[];
  private readonly standings = new Map<string, Standing>();
  private readonly changes = new EventEmitter<void>();
  readonly onDidChange = this.changes.event;

  constructor(
    bundledFolder: string,
    readonly consent: Consent,
  ) {
    const entries = readdirSync(bundledFolder, { withFileTypes: true });
    this.bundled = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  }

  /** The model in force for a file, or another name asked in the same way. It may not run before `approve`. */
  choose(uri?: Uri, name = setting('model', uri).trim() || 'summarizer'): ModelChoice {
    const plain = this.plain(name, uri);
    if (this.bundled.includes(name) || name.startsWith(COMMAND_PREFIX)) return plain;
    const [prompt, labels] = [setting('prompt', uri), setting('labels', uri)];
    return { ...plain, ...(prompt && { prompt }), ...(labels.length > 0 && { labels }) };
  }

  /** A model without the prompt and labels of the settings. */
  plain(name: string, uri?: Uri): ModelChoice {
    const device = setting('device', uri);
    if (this.bundled.includes(name)) return { name, device };
    return { name: name.replace(/^~(?=[/\\])/, () => homedir()), device, cwd: folderOf(uri) };
  }

  /** Every job that the user asks for passes through here. */
  async approve(model: ModelChoice): Promise<void> {
    const distrust = this.distrustOf(model);
    if (distrust) throw new InputError(distrust);
    await this.consent.obtain(model);
  }

  /** A command or a URL may cost money, and a hub's model may have to download. */
  runsUnasked(model: ModelChoice): boolean {
    const { device, trouble } = this.standingOf(model);
    if (trouble !== undefined || isRemote(model.name)) return false;
    return device !== undefined || !mayDownload(model.name);
  }

  /** A model is taken to read every language until it has been opened. */
  reads(model: ModelChoice, language: string): boolean {
    return this.standingOf(model).languages?.includes(language) ?? true;
  }

  standingOf(model: ModelChoice): Standing {
    const trouble = this.distrustOf(model);
    return trouble ? { trouble } : (this.standings.get(idOfModel(model)) ?? {});
  }

  note(model: ModelChoice, standing: Standing): void {
    this.standings.set(idOfModel(model), standing);
    this.changes.fire();
  }

  forget(): void {
    this.standings.clear();
    this.changes.fire();
  }

  private distrustOf({ name }: ModelChoice): string | undefined {
    if (workspace.isTrusted || this.bundled.includes(name)) return undefined;
    return `${publicName(name)}: only bundled models run until you trust this workspace`;
  }
}

/** A virtual folder's path would name some other place on the disk. */
function folderOf(uri?: Uri): string {
  const home = uri && homeOf(uri);
  const root = rootOf(uri)?.uri;
  if (root?.scheme === 'file') return root.fsPath;
  return home?.scheme === 'file' ? dirname(home.fsPath) : homedir();
}
