import { posix } from 'node:path';
import pLimit from 'p-limit';
import {
  commands,
  type Disposable,
  EventEmitter,
  languages,
  Range,
  type Tab,
  TabInputTextDiff,
  type TextDocument,
  Uri,
  type ViewColumn,
  window,
  workspace,
} from 'vscode';
import type { SourceFile } from '../core/source.js';
import type { Proposal } from './finding.js';

export const PREVIEW_SCHEME = 'misnomer';

/** Shows one finding at a time in the built-in diff editor. Both sides are read-only. */
export class DiffView implements Disposable {
  private readonly texts = new Map<string, string>();
  private readonly changed = new EventEmitter<Uri>();
  private readonly provider = workspace.registerTextDocumentContentProvider(PREVIEW_SCHEME, {
    onDidChange: this.changed.event,
    provideTextDocumentContent: (uri) => this.texts.get(uri.query),
  });
  /** Opening takes several steps, which another call must not come between. */
  private readonly inTurn = pLimit(1);
  private snapshotsTaken = 0;
  private original?: { name: string; file: SourceFile };
  private open?: { after: Uri; title: string };

  show(uri: Uri, file: SourceFile, proposal: Proposal, column: ViewColumn): Promise<void> {
    return this.inTurn(async () => {
      this.original = { name: posix.basename(uri.path), file };
      this.texts.clear();
      this.open = undefined;
      if (proposal.changes.length) await this.openDiff(proposal, column, false);
      // Nobody need wait for the last diff to go.
      void this.inTurn(() => this.closeOthers());
    });
  }

  /** Rewrites the diff in place, and leaves the focus alone. Given a column, it opens one that is closed. */
  update(proposal: Proposal, column?: ViewColumn): Promise<void> {
    return this.inTurn(async () => {
      if (this.open && diffTabs().length && (this.open.title === this.titleOf(proposal) || !column)) {
        this.texts.set(this.open.after.query, proposal.source);
        this.changed.fire(this.open.after);
      } else if (column) {
        // A tab cannot be given another title.
        await this.openDiff(proposal, column, true);
        await this.closeOthers();
      }
    });
  }

  close(): Promise<unknown> {
    return this.inTurn(() => window.tabGroups.close(diffTabs(), true));
  }

  dispose(): void {
    this.provider.dispose();
    this.changed.dispose();
  }

  private async closeOthers(): Promise<void> {
    const current = this.open?.after.query;
    const others = diffTabs().filter(({ input }) => (input as TabInputTextDiff).modified.query !== current);
    await window.tabGroups.close(others, true);
  }

  private async openDiff(proposal: Proposal, viewColumn: ViewColumn, preserveFocus: boolean): Promise<void> {
    const [before, after] = await Promise.all([
      this.snapshot(this.original!.file.text),
      this.snapshot(proposal.source),
    ]);
    const title = this.titleOf(proposal);
    const firstChange = after.positionAt(proposal.changes[0]?.start ?? 0);
    this.open = { after: after.uri, title };
    await commands.executeCommand('vscode.diff', before.uri, after.uri, title, {
      viewColumn,
      preserveFocus,
      // A preview tab would take the place of the file's own, if that is a preview too.
      preview: false,
      selection: new Range(firstChange, firstChange),
    });
  }

  private titleOf({ edits }: Proposal): string {
    return `${this.original!.name} ↔ edited${edits.every(({ proven }) => proven) ? '' : ' (unproven)'}`;
  }

  private async snapshot(text: string): Promise<TextDocument> {
    const { name, file } = this.original!;
    // The editor caches documents by URI, so each snapshot needs a new one.
    const query = String(++this.snapshotsTaken);
    this.texts.set(query, text);
    const document = await workspace.openTextDocument(
      Uri.from({ scheme: PREVIEW_SCHEME, path: name, query }),
    );
    // An untitled file's name does not tell its language.
    const { language = document.languageId } = file;
    return language === document.languageId
      ? document
      : languages.setTextDocumentLanguage(document, language);
  }
}

function diffTabs(): Tab[] {
  return window.tabGroups.all
    .flatMap((group) => group.tabs)
    .filter(({ input }) => input instanceof TabInputTextDiff && input.modified.scheme === PREVIEW_SCHEME);
}
