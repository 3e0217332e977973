import { type Disposable, Uri, ViewColumn, type WebviewPanel, window } from 'vscode';
import type { PanelAction, PanelUpdate } from '../protocol/panel.js';
import { page } from './inspector/page.js';

interface Listener {
  onAction(action: PanelAction): void;
  /** The page is gone: behind another tab, or closed. */
  onHidden(): void;
}

/** The webview beside the diff. */
export class Panel implements Disposable {
  private view?: WebviewPanel;

  constructor(
    private readonly extensionUri: Uri,
    private readonly listener: Listener,
  ) {}

  get column(): ViewColumn | undefined {
    return this.view?.viewColumn;
  }

  /** Shows the panel where the user left it, unless that would cover the diff in `diffColumn`. */
  reveal(diffColumn: ViewColumn): void {
    if (this.view) this.view.reveal(this.column === diffColumn ? ViewColumn.Beside : this.column, true);
    else this.view = this.create();
  }

  post(update: PanelUpdate): void {
    void this.view?.webview.postMessage(update);
  }

  dispose(): void {
    this.view?.dispose();
  }

  private create(): WebviewPanel {
    const dist = Uri.joinPath(this.extensionUri, 'dist');
    const view = window.createWebviewPanel(
      'misnomer.result',
      'Misnomer',
      { viewColumn: ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, localResourceRoots: [dist] },
    );
    const { webview } = view;
    view.iconPath = Uri.joinPath(this.extensionUri, 'media', 'icon.png');
    webview.html = page(webview.cspSource, (name) =>
      webview.asWebviewUri(Uri.joinPath(dist, name)).toString(),
    );
    webview.onDidReceiveMessage((action: PanelAction) => {
      // A page on its way out would start again what has just been paused.
      if (view.visible || action.type !== 'run') this.listener.onAction(action);
    });
    view.onDidChangeViewState(() => {
      if (!view.visible) this.listener.onHidden();
    });
    view.onDidDispose(() => {
      this.view = undefined;
      this.listener.onHidden();
    });
    return view;
  }
}
