import { execa } from 'execa';
import { type Browser, chromium, type Page } from 'playwright-core';
import type { CodeServerInstall } from './editors.js';
import type { Scratch } from './scratch.js';

const SERVER_FLAGS = [
  '--bind-addr=127.0.0.1:0',
  '--auth=none',
  '--disable-telemetry',
  '--disable-update-check',
  '--disable-getting-started-override',
  '--disable-proxy',
];
const BROWSER_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** VS Code's own workbench and extension host, served on this machine, and a browser to open them in. */
export class CodeServer {
  private constructor(
    readonly url: URL,
    readonly scratch: Scratch,
    private readonly browser: Browser,
    private readonly stopServer: () => Promise<unknown>,
  ) {}

  static async install(install: CodeServerInstall, scratch: Scratch, vsix: string): Promise<void> {
    const { failed, all } = await spawn(install, scratch, ['--install-extension', vsix]);
    if (failed) throw new Error(`code-server could not install ${vsix}:\n${all}`);
  }

  /** An untrusted server opens its folder in Restricted Mode. */
  static async start(install: CodeServerInstall, scratch: Scratch, trusted: boolean): Promise<CodeServer> {
    const server = spawn(install, scratch, [
      ...SERVER_FLAGS,
      ...(trusted ? ['--disable-workspace-trust'] : []),
    ]);
    const url = await new Promise<URL>((resolve, reject) => {
      server.stdout.on('data', (output: Buffer) => {
        const address = /listening on (http:\S+)/.exec(output.toString())?.[1];
        if (address) resolve(new URL(address));
      });
      void server.then(({ all }) => reject(new Error(`code-server did not start:\n${all}`)));
    });
    const browser = await chromium.launch({ executablePath: install.chromium, args: BROWSER_FLAGS });
    return new CodeServer(url, scratch, browser, async () => {
      server.kill();
      await server;
    });
  }

  async newPage(deviceScaleFactor = 1): Promise<Page> {
    await this.scratch.forgetUnsaved();
    const page = await this.browser.newPage({ viewport: { width: 1400, height: 860 }, deviceScaleFactor });
    page.setDefaultTimeout(60_000);
    return page;
  }

  /** The address of a window on the scratch workspace. `payload` holds VS Code's start-up options. */
  windowUrl(payload: Record<string, string>): string {
    const url = new URL(this.url);
    url.searchParams.set('folder', this.scratch.workspace);
    url.searchParams.set('payload', JSON.stringify(Object.entries(payload)));
    return url.href;
  }

  /** How the workbench names a file on the server. */
  remoteUri(path: string): string {
    return `vscode-remote://${this.url.host}${path}`;
  }

  async stop(): Promise<void> {
    await this.browser.close();
    await this.stopServer();
  }
}

function spawn({ node, entry }: CodeServerInstall, scratch: Scratch, flags: string[]) {
  // Without the user's environment, the server neither reads their configuration nor joins their editor.
  const env = { PATH: process.env.PATH, HOME: scratch.root, EXTENSIONS_GALLERY: '{}' };
  return execa(node, [entry, ...scratch.flags, ...flags], {
    env,
    extendEnv: false,
    all: true,
    reject: false,
  });
}
