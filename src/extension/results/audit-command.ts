import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import { type Disposable, type TextDocument, Uri, window, workspace } from 'vscode';
import { counted } from '../../core/counted.js';
import { InputError } from '../../core/errors.js';
import { rankedBy } from '../../core/lists.js';
import type { FunctionSelector } from '../../core/source.js';
import { isRemote, publicName } from '../../models/remote/names.js';
import { AUDIT, type AuditedFunction, type AuditParams } from '../../protocol/surveys.js';
import type { Attacker } from '../attacks/attacker.js';
import { diskPathOf, documentAt, FILE_EXTENSIONS, isOwnCode, nameOf, openDocumentAt } from '../documents.js';
import type { Engine } from '../engine.js';
import type { Models } from '../choice/models.js';
import { briefName } from '../choice/status.js';
import { orCancel } from '../outcome.js';
import { attackSettings, setting } from '../settings.js';
import { Task } from '../task.js';
import { AuditReport } from './audit-report.js';
import { ResultsView } from './results-view.js';

const STAGES = {
  reading: 'reading file',
  attacking: 'attacking function',
  reordering: 'reordering statements in function',
  control: 'checking the gradients on function',
};

/** As a caller's second argument, in place of the question about cost. */
const CONFIRMED = 'confirmed';

/** Audits files and folders in a process of its own, so that the editor's other work goes on meanwhile. */
export class AuditCommand implements Disposable {
  private readonly view = new ResultsView('misnomer.auditResults');
  private readonly task = new Task();
  private shown?: AuditReport;

  constructor(
    private readonly newEngine: () => Engine,
    private readonly models: Models,
    private readonly attacker: Attacker,
  ) {}

  /** The Explorer passes what was clicked, and then all that is selected. */
  async run(clicked?: Uri, selected?: unknown): Promise<void> {
    const uris =
      Array.isArray(selected) && selected.length ? (selected as Uri[]) : [clicked ?? (await askWhat())];
    const first = uris[0]!;
    const { kinds, k, allowUnproven } = attackSettings(first);
    const params = { kinds, k, allowUnproven, model: this.models.choose(first) };
    await this.models.approve(params.model);
    const limit = setting('auditLimit', first);
    if (isRemote(params.model.name) && selected !== CONFIRMED)
      await confirmSpending(params.model.name, limit);

    const stage = await mkdtemp(join(tmpdir(), 'misnomer-'));
    try {
      const paths = await Promise.all(uris.map((uri, i) => pathToRead(uri, join(stage, String(i)))));
      const locate = (path: string) => {
        const uri = uris[paths.indexOf(path)] ?? Uri.file(path);
        return { uri, name: nameOf(uri) };
      };
      const report = new AuditReport(locate, (result, uri) => async () => {
        const document = await documentAt(uri);
        const request = this.attacker.request(document, selectorOf(result, document));
        return this.attacker.recall(
          { uri, params: { ...request.params, ...params, seed: result.seed } },
          result,
        );
      });
      const named = (message: string) =>
        paths.reduce((text, path) => {
          const { name } = locate(path);
          // The editor has no shorter name for the workspace's own folder, but it has for the files in it.
          const isRoot = workspace.workspaceFolders?.some(({ uri }) => uri.fsPath === path);
          return isRoot ? text.replaceAll(path + sep, '') : text.replaceAll(path, () => name);
        }, message);
      await this.conduct({ ...params, paths, limit }, report, named);
    } finally {
      await rm(stage, { recursive: true, force: true });
    }
  }

  stop(): void {
    this.task.stop();
  }

  close(): Promise<void> {
    this.stop();
    this.shown = undefined;
    return this.view.close();
  }

  dispose(): void {
    this.stop();
    this.view.dispose();
  }

  /** `named` puts the names that the user knows in place of paths. */
  private async conduct(
    params: AuditParams,
    report: AuditReport,
    named: (message: string) => string,
  ): Promise<void> {
    const draw = () => {
      if (this.shown === report)
        this.view.update(`${briefName(params.model.name)}: ${report.headline}`, () => report.rows());
    };
    this.shown = report;
    draw();
    const opening = this.view.open();
    const engine = this.newEngine();
    try {
      const reply = await this.task.run('Auditing', engine, (token, say) =>
        engine.run(AUDIT, params, token, (news) => {
          if ('stage' in news) return say(`${STAGES[news.stage]} ${news.done} of ${news.total}`);
          report.add(news.result);
          draw();
        }),
      );
      report.ending = { ...reply, skipped: reply.skipped.map(named) };
    } catch (error) {
      throw error instanceof InputError ? new InputError(named(error.message)) : error;
    } finally {
      engine.dispose();
      report.ending ??= 'stopped';
      draw();
      await opening;
    }
  }
}

async function confirmSpending(model: string, limit: number): Promise<void> {
  const detail =
    `${publicName(model)} is asked about every function. ` +
    `Up to ${counted(limit, 'function')} (misnomer.auditLimit) are then attacked, ` +
    `with up to about 200 queries each.`;
  orCancel(await window.showWarningMessage('This audit may cost money.', { modal: true, detail }, 'Audit'));
}

async function askWhat(): Promise<Uri> {
  const document = window.activeTextEditor?.document;
  const items: { label: string; description?: string; uri?: Uri }[] = [
    ...(document && isOwnCode(document)
      ? [
          {
            label: '$(file) This file',
            description: nameOf(document.uri),
            uri: document.uri,
          },
        ]
      : []),
    ...(workspace.workspaceFolders ?? []).map(({ name, uri }) => ({
      label: '$(root-folder) The whole folder',
      description: name,
      uri,
    })),
    { label: '$(folder) Another folder…' },
  ];
  const { uri } = orCancel(
    await window.showQuickPick(items, { title: 'Audit File or Folder', placeHolder: 'What to audit' }),
  );
  return (
    uri ?? orCancel((await window.showOpenDialog({ canSelectFolders: true, canSelectFiles: false }))?.[0])
  );
}

/** An audit reads files, so an open document, which may be unsaved or have no file, is written out for it. */
async function pathToRead(uri: Uri, stem: string): Promise<string> {
  const document = openDocumentAt(uri);
  const extension = document && FILE_EXTENSIONS[document.languageId];
  if (!extension) return diskPathOf(uri);
  await writeFile(stem + extension, document.getText());
  return stem + extension;
}

/** Finds the function by its text, since lines may have come and gone above it. */
function selectorOf(
  { function: name, line, original }: AuditedFunction,
  document: TextDocument,
): FunctionSelector {
  const text = document.getText();
  const starts: number[] = [];
  for (let at = text.indexOf(original); at >= 0; at = text.indexOf(original, at + 1)) starts.push(at);
  const [nearest] = rankedBy(starts, (start) => -Math.abs(document.positionAt(start).line + 1 - line));
  return nearest === undefined ? { function: name, line } : { function: name, offset: nearest + 1 };
}
