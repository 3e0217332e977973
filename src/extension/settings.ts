import { readdir } from 'node:fs/promises';
import { isAbsolute, resolve } from 'node:path';
import { type TextDocument, workspace } from 'vscode';
import { InputError } from '../core/errors.js';
import type { AttackParams, ModelChoice } from '../protocol/engine.js';

type Settings = Pick<AttackParams, 'model' | 'k' | 'allowUnproven'>;

/** The settings in force for a document. package.json gives each one a default. */
export async function settingsFor(document: TextDocument, bundledModels: string): Promise<Settings> {
  const settings = workspace.getConfiguration('misnomer', document);
  const name = settings.get<string>('model')!;
  const isBundled = (await readdir(bundledModels, { withFileTypes: true })).some(
    (entry) => entry.isDirectory() && entry.name === name,
  );
  return {
    model: {
      name: isBundled ? name : modelFolder(name, document),
      device: settings.get<ModelChoice['device']>('device')!,
    },
    k: settings.get<number>('maxEdits')!,
    allowUnproven: settings.get<boolean>('allowUnproven')!,
  };
}

/** Always an absolute path, so that a repository's settings can name nothing but a folder. */
function modelFolder(name: string, document: TextDocument): string {
  if (!workspace.isTrusted) {
    throw new InputError(`${name}: only bundled models run until you trust this workspace`);
  }
  if (isAbsolute(name)) return name;
  const root = workspace.getWorkspaceFolder(document.uri) ?? workspace.workspaceFolders?.[0];
  if (!root) throw new InputError(`${name}: not a bundled model, and no folder is open to look in`);
  return resolve(root.uri.fsPath, name);
}
