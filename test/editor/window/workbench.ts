import { join } from 'node:path';
import type { FrameLocator, Locator, Page } from 'playwright-core';
import type { CodeServer } from '../harness/code-server.js';
import { until } from '../harness/waiting.js';

export const panelOf = (page: Page) =>
  page.frameLocator('iframe.webview.ready').frameLocator('#active-frame');

/** A window on example.py, driven as a person drives it. */
export class Workbench {
  readonly source: Locator;
  readonly diff: Locator;
  readonly panel: FrameLocator;
  readonly lenses: Locator;
  readonly status: Locator;

  private constructor(readonly page: Page) {
    this.source = page.locator('.monaco-editor[data-uri^="vscode-remote"] .view-lines');
    this.lenses = page.locator('.codelens-decoration');
    this.status = page.locator('.statusbar').getByRole('button', { name: /^Misnomer model/ });
    this.diff = page.locator('.monaco-diff-editor');
    this.panel = panelOf(page);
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
    await this.aimAtFindRename(text);
    // A menu ignores the mouse button for a moment after it opens.
    await this.page.keyboard.press('Enter');
  }

  async aimAtFindRename(text: string): Promise<void> {
    await this.source.getByText(text).first().click({ button: 'right' });
    await this.page.getByRole('menuitem', { name: 'Find Adversarial Rename' }).hover();
  }

  async runCommand(title: string): Promise<void> {
    // A view that takes the focus as it opens closes the palette.
    await until(`${title} is chosen`, async () => {
      await this.page.keyboard.press('F1');
      return this.pick(title, 10_000).then(
        () => true,
        () => false,
      );
    });
  }

  /** Chooses from the quick pick that is open, or about to be. */
  async pick(title: string, timeout?: number): Promise<void> {
    await this.page.locator('.quick-input-box input:focus').waitFor({ timeout });
    await this.page.keyboard.insertText(title);
    await this.page.locator('.quick-input-list').getByText(title, { exact: true }).first().click({ timeout });
  }

  /** Types into the question whose title or placeholder is `question`, and presses Enter. */
  async answer(question: string | RegExp, text = ''): Promise<void> {
    await this.page.locator('.quick-input-title').getByText(question).waitFor();
    if (text) await this.page.locator('.quick-input-box input').fill(text);
    await this.page.keyboard.press('Enter');
  }

  /** Closes all but example.py, whatever an earlier test left open, and puts the cursor on the first `word` in it. */
  async goTo(word: string): Promise<void> {
    await this.page.keyboard.press('Escape');
    await this.page.getByRole('tab', { name: /^example\.py(,|$)/ }).click();
    await this.runCommand('View: Close Editors in Other Groups');
    await this.runCommand('View: Close Other Editors in Group');
    await this.source.getByText(word).first().click();
  }

  /** While other extensions start, the editor shows copies of the lenses that are no buttons. */
  clickLens(title: string): Promise<void> {
    return this.lenses.getByRole('button').filter({ hasText: title }).first().click();
  }

  row(name: string | RegExp): Locator {
    return this.page.locator('.part.panel').getByRole('treeitem', { name });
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
