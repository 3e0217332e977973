import {
  commands,
  type Disposable,
  type LogOutputChannel,
  type TextDocument,
  type Uri,
  ViewColumn,
  window,
  workspace,
} from 'vscode';
import { InputError, messageOf } from '../core/errors.js';
import type { PanelAction, Request } from '../protocol/panel.js';
import { COMMANDS } from './commands.js';
import { DiffView } from './diff-view.js';
import { openDocumentAt } from './documents.js';
import type { Engine } from './engine.js';
import { applyProposal, documentState, type Finding, isFor } from './finding.js';
import { exportTo } from './inspector/export.js';
import { Session } from './inspector/session.js';
import type { Outcome } from './outcome.js';
import { Panel } from './panel.js';

interface OnShow {
  finding: Finding;
  session: Session;
  column: ViewColumn;
}

/** The latest finding, on show as a diff and a panel until the user applies it or asks for another. */
export class Review implements Disposable {
  private current?: OnShow;
  private readonly diff = new DiffView();
  private readonly panel: Panel;
  private readonly typing = workspace.onDidChangeTextDocument(({ document }) => this.compare(document));

  constructor(
    extensionUri: Uri,
    private readonly engine: Engine,
    private readonly log: LogOutputChannel,
  ) {
    this.panel = new Panel(extensionUri, {
      onAction: (action) => this.act(action),
      onHidden: () => this.current?.session.end('paused'),
    });
  }

  /** Resolves once the diff is open. */
  async show(finding: Finding): Promise<void> {
    this.stop();
    const editor = window.visibleTextEditors.find(({ document }) => isFor(finding, document));
    const column = editor?.viewColumn ?? ViewColumn.One;
    const session = new Session(finding, this.engine, {
      onUpdate: (update) => {
        if (this.current === shown) this.panel.post(update);
      },
      onProposal: () =>
        void this.followProposal(shown).catch((error: unknown) => this.log.warn(messageOf(error))),
    });
    const shown: OnShow = (this.current = { finding, session, column });
    await this.diff.show(finding.uri, finding.params.file, session.proposal, column);

    this.compare(openDocumentAt(finding.uri));
    if (this.current !== shown) return;
    this.panel.reveal(column);
    this.panel.post(session.state);
    void session.run('opening');
    // The walkthrough hears no lens's command, and of a context only the changes since it was first opened.
    for (const value of [true, false])
      void commands.executeCommand('setContext', 'misnomer.showingFinding', value);
  }

  stop(): void {
    this.current?.session.end('stopped');
  }

  /** For when the finding's model is no longer what it was. */
  async close(): Promise<void> {
    this.stop();
    this.current = undefined;
    this.panel.dispose();
    await this.diff.close();
  }

  async apply(): Promise<Outcome> {
    const shown = this.current;
    await shown?.session.settled();
    const [fault] = shown?.session.state.scoring.faults ?? [];
    if (fault) throw new InputError(`Nothing was applied. ${fault.reason}`);
    if (!shown?.session.proposal.changes.length) throw new InputError('There are no edits to apply.');
    await applyProposal(shown.finding, shown.session.proposal);
    // With the focus in the file, Undo goes to it.
    await window.showTextDocument(shown.finding.uri, { viewColumn: shown.column });
    await this.diff.close();
    return { status: 'applied' };
  }

  dispose(): void {
    for (const part of [this.typing, this.diff, this.panel]) part.dispose();
  }

  private act(action: PanelAction): void {
    if (!this.current) return;
    const { session } = this.current;
    if (action.type === 'ready') return this.panel.post(session.state);
    // The page may speak of a finding that has just been replaced.
    if (action.id !== session.state.id) return;
    switch (action.type) {
      case 'revise':
        return session.revise(action.draft);
      case 'run':
        return void session.run(action.task);
      case 'pause':
        return session.end('paused', action.task);
      case 'stop':
        return session.end('stopped', action.task);
      case 'apply':
        return void commands.executeCommand(COMMANDS.apply);
      case 'export':
        return void this.export(action, this.current);
    }
  }

  private async export(request: Request & { type: 'export' }, { finding, session }: OnShow): Promise<void> {
    session.update({ exported: '' });
    await session.settled();
    session.update({ exported: await exportTo(request, finding, session).catch(messageOf) });
  }

  private async followProposal(shown: OnShow): Promise<void> {
    const { finding, session, column } = shown;
    this.compare(openDocumentAt(finding.uri));
    if (this.current !== shown) return;
    // A diff that opened over the panel would take it from under the user's hands.
    await this.diff.update(session.proposal, this.panel.column === column ? undefined : column);
  }

  private compare(document?: TextDocument): void {
    if (!document || !this.current || !isFor(this.current.finding, document)) return;
    const { finding, session } = this.current;
    const state = documentState(finding, session.proposal, document);
    if (state !== session.state.document) session.update({ document: state });
  }
}
