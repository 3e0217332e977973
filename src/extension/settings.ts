import { ConfigurationTarget, type Uri, window, workspace } from 'vscode';
import type { DeviceChoice } from '../core/devices.js';
import { KINDS } from '../core/kinds.js';
import type { AttackSettings } from '../protocol/engine.js';
import { homeOf } from './documents.js';

/** package.json describes each one, and gives it a default. */
interface Settings {
  model: string;
  prompt: string;
  labels: string[];
  device: DeviceChoice;
  maxEdits: number;
  allowUnproven: boolean;
  lenses: boolean;
  heatMap: boolean;
  auditLimit: number;
}

const configurationFor = (uri?: Uri) => workspace.getConfiguration('misnomer', uri && homeOf(uri));

export const activeUri = () => window.activeTextEditor?.document.uri;

/** A value of the wrong type, which the editor marks but passes on, counts as unset. */
export function setting<Name extends keyof Settings>(name: Name, uri?: Uri): Settings[Name] {
  const configuration = configurationFor(uri);
  const [value, byDefault] = [
    configuration.get<unknown>(name),
    configuration.inspect<Settings[Name]>(name)!.defaultValue!,
  ];
  return (value?.constructor === byDefault.constructor ? value : byDefault) as Settings[Name];
}

/** The value in the user's own settings, which no repository can write. */
export function usersOwn(name: keyof Settings): unknown {
  return configurationFor().inspect(name)?.globalValue;
}

/** Where a new value must be written to take effect. */
export function targetOf(name: keyof Settings, uri?: Uri): ConfigurationTarget {
  const { workspaceFolderValue, workspaceValue } = configurationFor(uri).inspect(name)!;
  if (workspaceFolderValue !== undefined) return ConfigurationTarget.WorkspaceFolder;
  return workspaceValue === undefined ? ConfigurationTarget.Global : ConfigurationTarget.Workspace;
}

export async function changeSetting<Name extends keyof Settings>(
  name: Name,
  value: Settings[Name] | undefined,
  uri?: Uri,
  target = targetOf(name, uri),
): Promise<void> {
  await configurationFor(uri).update(name, value, target);
}

export function toggle(name: 'lenses' | 'heatMap'): Promise<void> {
  return changeSetting(name, !setting(name, activeUri()), activeUri());
}

export function attackSettings(uri: Uri): AttackSettings {
  return { kinds: [...KINDS], k: setting('maxEdits', uri), allowUnproven: setting('allowUnproven', uri) };
}
