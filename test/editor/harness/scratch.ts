import { globby } from 'globby';
import { cp, mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { assetPath } from '../../../src/assets.js';

const QUIET_EDITOR = {
  'chat.disableAIFeatures': true,
  'editor.fontSize': 15,
  'editor.minimap.enabled': false,
  // A click that Playwright tries again would otherwise scroll a short file out of view.
  'editor.scrollBeyondLastLine': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'window.menuStyle': 'custom',
  'workbench.colorTheme': 'Dark Modern',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

/** A throwaway profile, and a workspace that holds the example. */
export class Scratch {
  readonly userData: string;
  readonly extensions: string;
  readonly workspace: string;

  private constructor(readonly root: string) {
    this.userData = join(root, 'user-data');
    this.extensions = join(root, 'extensions');
    this.workspace = join(root, 'examples');
  }

  static async create(): Promise<Scratch> {
    const scratch = new Scratch(await mkdtemp(join(tmpdir(), 'misnomer-')));
    await cp(assetPath('examples/example.py'), join(scratch.workspace, 'example.py'));
    await scratch.setUserSettings({});
    return scratch;
  }

  /** The flags that make an editor use this profile. */
  get flags(): string[] {
    return ['--user-data-dir', this.userData, '--extensions-dir', this.extensions];
  }

  setUserSettings(settings: object): Promise<void> {
    return writeJson(join(this.userData, 'User/settings.json'), { ...QUIET_EDITOR, ...settings });
  }

  setWorkspaceSettings(settings: object): Promise<void> {
    return writeJson(join(this.workspace, '.vscode/settings.json'), settings);
  }

  async resetSettings(): Promise<void> {
    await Promise.all([this.setUserSettings({}), this.setWorkspaceSettings({})]);
  }

  /** The editor would bring one window's unsaved documents back in the next. */
  forgetUnsaved(): Promise<void> {
    return rm(join(this.userData, 'User/Backups'), { recursive: true, force: true });
  }

  /** What the extension has written to its output channel, in every window so far. */
  async extensionLog(): Promise<string> {
    const files = await globby('logs/**/Misnomer.log', { cwd: this.userData, absolute: true });
    return (await Promise.all(files.sort().map((file) => readFile(file, 'utf8')))).join('');
  }

  remove(): Promise<void> {
    return rm(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function writeJson(path: string, value: object): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, JSON.stringify(value));
}
