import {
  CancellationTokenSource,
  type Disposable,
  type LogOutputChannel,
  type TextDocument,
  type Uri,
  ViewColumn,
  window,
  workspace,
} from 'vscode';
import { InputError, messageOf } from '../core/errors.js';
import type { Landscape } from '../core/results.js';
import { type AttackParams, LANDSCAPE } from '../protocol/engine.js';
import type { LandscapeState } from '../protocol/panel.js';
import { DiffView } from './diff-view.js';
import type { Engine } from './engine.js';
import { applyFinding, documentState, type Finding } from './finding.js';
import type { Outcome } from './outcome.js';
import { Panel } from './panel.js';

/** The latest finding, on show as a diff and a panel until the user applies it or asks for another. */
export class Review implements Disposable {
  private current?: { finding: Finding; column: ViewColumn };
  private readonly diff = new DiffView();
  private readonly panel: Panel;
  private readonly typing = workspace.onDidChangeTextDocument(({ document }) => this.compare(document));

  private mapping?: CancellationTokenSource;

  constructor(
    extensionUri: Uri,
    private readonly engine: Engine,
    private readonly log: LogOutputChannel,
  ) {
    this.panel = new Panel(extensionUri);
  }

  /** Resolves once the diff is open. */
  async show(found: Omit<Finding, 'file'> & { params: AttackParams }): Promise<void> {
    const finding = { ...found, file: found.params.file };
    const { uri, file, result } = finding;
    const column = window.visibleTextEditors.find(({ document }) => isFor(finding, document))?.viewColumn;
    const shown = (this.current = { finding, column: column ?? ViewColumn.One });
    await this.diff.show(finding, shown.column);

    const document = await workspace.openTextDocument(uri);
    if (this.current === shown) {
      this.panel.show(shown.column, {
        report: { ...result, file: file.path },
        document: documentState(finding, document),
        landscape: { status: 'running' },
      });
    }
    void this.mapLandscape(found.params, (landscape) => {
      if (this.current === shown) this.panel.update({ landscape });
    });
  }

  stop(): void {
    this.mapping?.cancel();
  }

  private async mapLandscape(params: AttackParams, show: (state: LandscapeState) => void): Promise<void> {
    const { token } = (this.mapping = new CancellationTokenSource());
    let grid: Landscape | undefined;
    try {
      await this.engine.run(LANDSCAPE, params, token, (latest) => {
        grid = latest;
        show({ status: 'running', grid });
      });
      show({ status: grid?.done ? 'done' : 'stopped', grid });
    } catch (error) {
      this.log.warn(messageOf(error));
      show({ status: 'failed', grid, failure: messageOf(error) });
    }
  }

  async apply(): Promise<Outcome> {
    if (!this.current?.finding.changes.length) throw new InputError('There are no edits to apply.');
    const { finding, column } = this.current;
    await applyFinding(finding);
    // With the focus in the file, Undo goes to it.
    await window.showTextDocument(finding.uri, { viewColumn: column });
    await this.diff.close();
    return { status: 'applied' };
  }

  dispose(): void {
    for (const part of [this.typing, this.diff, this.panel]) part.dispose();
  }

  private compare(document: TextDocument): void {
    const finding = this.current?.finding;
    if (finding && isFor(finding, document))
      this.panel.update({ document: documentState(finding, document) });
  }
}

function isFor(finding: Finding, document: TextDocument): boolean {
  return document.uri.toString() === finding.uri.toString();
}
