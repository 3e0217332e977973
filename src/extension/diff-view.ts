import { posix } from 'node:path';
import {
  commands,
  type Disposable,
  languages,
  Range,
  TabInputTextDiff,
  type TextDocument,
  type TextDocumentShowOptions,
  Uri,
  type ViewColumn,
  window,
  workspace,
} from 'vscode';
import type { Finding } from './finding.js';

export const PREVIEW_SCHEME = 'misnomer';

/** Shows one finding at a time in the built-in diff editor. Both sides are read-only snapshots. */
export class DiffView implements Disposable {
  private readonly texts = new Map<string, string>();
  private snapshotsTaken = 0;
  private readonly provider = workspace.registerTextDocumentContentProvider(PREVIEW_SCHEME, {
    provideTextDocumentContent: (uri) => this.texts.get(uri.query),
  });

  async show({ uri, file, result, changes }: Finding, viewColumn: ViewColumn): Promise<void> {
    await this.close();
    if (!changes[0]) return;

    const name = posix.basename(uri.path);
    const [before, after] = await Promise.all([
      this.snapshot(name, file.text, file.language),
      this.snapshot(name, result.source, file.language),
    ]);
    const caution = result.edits.every(({ proven }) => proven) ? '' : ' (unproven)';
    const title = `${name} ↔ ${result.flipped ? 'adversarial' : 'closest attempt'}${caution}`;
    const firstChange = after.positionAt(changes[0].start);
    const options: TextDocumentShowOptions = {
      viewColumn,
      // A preview tab would take the place of the file's own, if that is a preview too.
      preview: false,
      selection: new Range(firstChange, firstChange),
    };
    await commands.executeCommand('vscode.diff', before.uri, after.uri, title, options);
  }

  async close(): Promise<void> {
    this.texts.clear();
    const tabs = window.tabGroups.all
      .flatMap((group) => group.tabs)
      .filter(({ input }) => input instanceof TabInputTextDiff && input.modified.scheme === PREVIEW_SCHEME);
    await window.tabGroups.close(tabs, true);
  }

  dispose(): void {
    this.provider.dispose();
  }

  private async snapshot(name: string, text: string, language?: string): Promise<TextDocument> {
    // The editor caches documents by URI, so each snapshot needs a new one.
    const query = String(++this.snapshotsTaken);
    this.texts.set(query, text);
    const document = await workspace.openTextDocument(
      Uri.from({ scheme: PREVIEW_SCHEME, path: name, query }),
    );
    // An untitled file's name does not tell its language.
    return language ? languages.setTextDocumentLanguage(document, language) : document;
  }
}
