import { join } from 'node:path';
import type { FrameLocator, Locator, Page } from 'playwright-core';
import type { CodeServer } from '../harness/code-server.js';

/** A window on example.py, driven as a person drives it. */
export class Workbench {
  readonly source: Locator;
  readonly diff: Locator;
  readonly panel: FrameLocator;

  private constructor(readonly page: Page) {
    this.source = page.locator('.monaco-editor[data-uri^="vscode-remote"] .view-lines');
    this.diff = page.locator('.monaco-diff-editor');
    this.panel = page.frameLocator('iframe.webview.ready').frameLocator('#active-frame');
  }

  static async open(server: CodeServer, deviceScaleFactor?: number): Promise<Workbench> {
    const page = await server.newPage(deviceScaleFactor);
    const example = server.remoteUri(join(server.scratch.workspace, 'example.py'));
    await page.goto(server.windowUrl({ openFile: example }));
    await page.locator('.editor-instance[data-mode-id=python]').waitFor();
    return new Workbench(page);
  }

  /** Right-clicks the first line that holds `text`, and picks the command from the menu. */
  async findRenameAt(text: string): Promise<void> {
    await this.source.getByText(text).first().click({ button: 'right' });
    await this.page.getByRole('menuitem', { name: 'Find Adversarial Rename' }).hover();
    // A menu ignores the mouse button for a moment after it opens.
    await this.page.keyboard.press('Enter');
  }

  async runCommand(title: string): Promise<void> {
    await this.page.keyboard.press('F1');
    await this.pick(title);
  }

  /** Chooses from the quick pick that is open, or about to be. */
  async pick(title: string): Promise<void> {
    await this.page.locator('.quick-input-box input:focus').waitFor();
    await this.page.keyboard.insertText(title);
    await this.page.locator('.quick-input-list').getByText(title, { exact: true }).first().click();
  }

  notification(text: string | RegExp): Locator {
    return this.page.locator('.notification-toast').getByText(text);
  }

  /** The lines of the file that are in view. */
  async sourceText(): Promise<string> {
    const lines = await this.source.locator('.view-line').evaluateAll((nodes) =>
      // The editor reuses its lines' elements in any order.
      nodes.map((node) => ({ top: node.getBoundingClientRect().top, text: node.textContent })),
    );
    const inOrder = lines.sort((a, b) => a.top - b.top).map(({ text }) => text);
    return inOrder.join('\n').replaceAll('\u00a0', ' ');
  }
}
