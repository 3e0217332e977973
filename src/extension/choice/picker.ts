import { isAbsolute } from 'node:path';
import {
  ConfigurationTarget,
  type Memento,
  type QuickPickItem,
  QuickPickItemKind,
  type TextDocument,
  type Uri,
  window,
  workspace,
} from 'vscode';
import { InputError } from '../../core/errors.js';
import { COMMAND_PREFIX, isRemote, publicName } from '../../models/remote/names.js';
import { type ModelChoice, OPEN } from '../../protocol/engine.js';
import { diskPathOf, homeOf } from '../documents.js';
import type { Engine } from '../engine.js';
import { orCancel } from '../outcome.js';
import { activeUri, changeSetting, targetOf } from '../settings.js';
import type { Task } from '../task.js';
import { withoutIcons } from '../wording.js';
import type { Models } from './models.js';

const RECENT = 'recent models';
const RECENT_KEPT = 6;

const BUNDLED_SUMMARIES: Readonly<Record<string, string>> = {
  summarizer: 'names a function',
  seq2seq: 'names a function, with the paper’s LSTM',
  hardened: 'names a function, trained against renames',
  symc: 'names a function, in any legal order',
  detector: 'Python safe or vulnerable; only a demo',
};

const TYPED_KINDS = [
  {
    label: '$(cloud-download) Hugging Face model…',
    value: 'hf:',
    prompt: 'hf:ORG/NAME, a repository with ONNX files',
  },
  { label: '$(terminal) Command…', value: 'cmd:', prompt: 'cmd:COMMAND, which answers lines of JSON' },
  {
    label: '$(globe) URL or chat endpoint…',
    value: 'http',
    prompt: 'For chat: https://HOST/v1/chat/completions#model=NAME',
  },
];

/** The questions that choose one model, or several. */
export class ModelPicker {
  constructor(
    private readonly models: Models,
    private readonly engine: Engine,
    private readonly task: Task,
    private readonly memory: Memento,
  ) {}

  /** The setting changes only once the model has opened. */
  async select(given?: string): Promise<void> {
    const uri = activeUri();
    const { name, isTyped } = given === undefined ? await this.askName(uri) : { name: given, isTyped: true };
    const startsAfresh = await this.askToClear(name, uri);
    const model = startsAfresh ? this.models.plain(name, uri) : this.models.choose(uri, name);
    const target = this.targetFor(name, uri);
    // A prompt that is kept may be the workspace's.
    if (isTyped && model.prompt === undefined) await this.models.consent.grant(model);
    await this.models.approve(model);
    await this.task.run(`Opening ${publicName(name)}`, this.engine, (token) =>
      this.engine.run(OPEN, { model }, token),
    );
    await changeSetting('model', name, uri, target);
    if (startsAfresh)
      for (const each of ['prompt', 'labels'] as const) await changeSetting(each, undefined, uri);
    if (this.models.bundled.includes(name) || publicName(name) !== name) return;
    await this.memory.update(RECENT, [...new Set([name, ...this.recent])].slice(0, RECENT_KEPT));
  }

  /** Only the model in force is asked with the prompt and labels of the settings. */
  async several({ uri, languageId }: TextDocument, given?: readonly string[]): Promise<ModelChoice[]> {
    const current = this.models.choose(uri);
    const choiceOf = (name: string) => (name === current.name ? current : this.models.plain(name, uri));
    const items = this.known(uri).map((item) => ({
      ...item,
      picked:
        (item.name === current.name || this.models.bundled.includes(item.name)) &&
        this.models.reads(choiceOf(item.name), languageId),
    }));
    const options = {
      title: 'Compare Models',
      placeHolder: 'The models to attack',
      canPickMany: true,
    } as const;
    const names = given ?? orCancel(await window.showQuickPick(items, options)).map(({ name }) => name);
    if (names.length < 2) throw new InputError('Choose two or more models to compare.');
    return names.map(choiceOf);
  }

  /** A prompt and labels are written for one model, and another may take them without a word. */
  private async askToClear(name: string, uri?: Uri): Promise<boolean> {
    const { prompt, labels } = this.models.choose(uri, name);
    if (!(prompt ?? labels) || name === this.models.choose(uri).name) return false;
    const choices = ['Clear them', 'Keep them'];
    const options = {
      title: 'The settings have a prompt or labels',
      placeHolder: 'Are they meant for this model?',
    };
    return orCancel(await window.showQuickPick(choices, options)) === choices[0];
  }

  private get recent(): string[] {
    return this.memory.get(RECENT, []);
  }

  private known(uri?: Uri): (QuickPickItem & { name: string })[] {
    const { bundled } = this.models;
    const current = this.models.choose(uri).name;
    const names = new Set([current, ...bundled, ...this.recent]);
    return [...names]
      .filter((name) => workspace.isTrusted || bundled.includes(name))
      .map((name) => ({
        name,
        label: withoutIcons(publicName(name)),
        description: [
          name === current && 'in use',
          bundled.includes(name) && 'bundled',
          BUNDLED_SUMMARIES[name],
        ]
          .filter(Boolean)
          .join(' · '),
      }));
  }

  private async askName(uri?: Uri): Promise<{ name: string; isTyped?: boolean }> {
    const own = [
      { label: 'your own', kind: QuickPickItemKind.Separator },
      { label: '$(folder) Folder…', isFolder: true },
      { label: '$(file) ONNX file or manifest…', isFolder: false },
      ...TYPED_KINDS,
    ];
    const placeHolder = workspace.isTrusted
      ? 'The model to attack'
      : 'Trust this workspace to use a model of your own';
    const items: (QuickPickItem & { name?: string; isFolder?: boolean; value?: string; prompt?: string })[] =
      [...this.known(uri), ...(workspace.isTrusted ? own : [])];
    const {
      name,
      isFolder,
      value = '',
      prompt,
    } = orCancel(await window.showQuickPick(items, { title: 'Select Model', placeHolder }));
    if (name !== undefined) return { name };
    if (isFolder !== undefined) {
      const kind = isFolder
        ? { canSelectFolders: true, canSelectFiles: false }
        : { filters: { Model: ['onnx', 'json'] } };
      const [chosen] = orCancel(await window.showOpenDialog({ title: 'Select Model', ...kind }));
      return { name: diskPathOf(chosen!), isTyped: true };
    }
    const typed = orCancel(
      await window.showInputBox({
        ...{ title: 'Select Model', prompt, value, ignoreFocusOut: true },
        valueSelection: [value.length, value.length],
      }),
    ).trim();
    return { name: typed, isTyped: true };
  }

  private targetFor(name: string, uri?: Uri): ConfigurationTarget {
    const target = targetOf('model', uri);
    if (target !== ConfigurationTarget.Global && publicName(name) !== name) {
      throw new InputError(
        `${publicName(name)}: holds a credential, which the workspace’s settings would share; use Set API Key`,
      );
    }
    const isRelative =
      !this.models.bundled.includes(name) && !isRemote(name) && !isAbsolute(name) && !/^(hf:|~)/.test(name);
    const isSharable = name.startsWith(COMMAND_PREFIX) && publicName(name) === name;
    // Such a path or command means something else in another folder.
    if (!(isRelative || isSharable) || !workspace.workspaceFolders) return target;
    if (uri && workspace.getWorkspaceFolder(homeOf(uri))) return ConfigurationTarget.WorkspaceFolder;
    return target === ConfigurationTarget.Global ? ConfigurationTarget.Workspace : target;
  }
}
