import { commands, type Disposable, Uri, ViewColumn, type Webview, type WebviewPanel, window } from 'vscode';
import type { PanelAction, PanelState, PanelUpdate } from '../protocol/panel.js';
import { COMMANDS } from './commands.js';

/** The webview beside the diff. Its state lives here, because the page is thrown away whenever it is hidden. */
export class Panel implements Disposable {
  private open?: { view: WebviewPanel; state: PanelState };

  constructor(private readonly extensionUri: Uri) {}

  /** Shows the panel where the user left it, unless that would cover the diff in `diffColumn`. */
  show(diffColumn: ViewColumn, state: PanelState): void {
    const view = this.open?.view ?? this.create();
    if (this.open) view.reveal(view.viewColumn === diffColumn ? ViewColumn.Beside : view.viewColumn, true);
    this.open = { view, state };
    this.update(state);
  }

  update(update: PanelUpdate): void {
    if (!this.open) return;
    Object.assign(this.open.state, update);
    void this.open.view.webview.postMessage(update);
  }

  dispose(): void {
    this.open?.view.dispose();
  }

  private create(): WebviewPanel {
    const dist = Uri.joinPath(this.extensionUri, 'dist');
    const view = window.createWebviewPanel(
      'misnomer.result',
      'Misnomer',
      { viewColumn: ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, localResourceRoots: [dist] },
    );
    view.iconPath = Uri.joinPath(this.extensionUri, 'media', 'icon.png');
    view.webview.html = page(view.webview, dist);
    view.webview.onDidReceiveMessage((action: PanelAction) => this.act(action));
    view.onDidDispose(() => {
      if (this.open?.state.landscape.status === 'running') this.act('stop');
      this.open = undefined;
    });
    return view;
  }

  private act(action: PanelAction): void {
    if (action === 'ready') this.update({ ...this.open?.state });
    else void commands.executeCommand(COMMANDS[action]);
  }
}

/** An empty shell: everything that comes from the user's code arrives by message, and is inserted as text. */
function page(webview: Webview, dist: Uri): string {
  const asset = (name: string) => webview.asWebviewUri(Uri.joinPath(dist, name)).toString();
  // The toolkit reads this from the `csp-nonce` tag, for a style element that it uses to test the browser.
  const nonce = crypto.randomUUID();
  const policy = `default-src 'none'; style-src ${webview.cspSource} 'nonce-${nonce}'; script-src 'nonce-${nonce}'`;
  return `<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <meta property="csp-nonce" content="${nonce}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <link rel="stylesheet" href="${asset('webview.css')}" />
        <title>Misnomer</title>
      </head>
      <body><script nonce="${nonce}" src="${asset('webview.js')}"></script></body>
    </html>`;
}
