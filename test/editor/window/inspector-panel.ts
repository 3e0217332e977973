import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Locator } from 'playwright-core';
import { until } from '../harness/waiting.js';
import type { Workbench } from './workbench.js';

/** The inspector in a window, driven as a person drives it. */
export class InspectorPanel {
  readonly headline: Locator;
  readonly word: Locator;
  readonly after: Locator;
  /** What the page logged or threw, such as a breach of its content security policy. */
  readonly complaints: string[] = [];

  constructor(readonly window: Workbench) {
    this.headline = window.panel.getByRole('heading', { level: 1 });
    this.word = window.panel.locator('.edits .word').first();
    this.after = window.panel.locator('.prediction').last();
    window.page.on('console', (message) => {
      if (/webview\.(js|css)|fake\.html/.test(message.location().url) && message.type() === 'error')
        this.complaints.push(message.text());
    });
    window.page.on('pageerror', ({ stack = '' }) => {
      if (stack.includes('webview.js')) this.complaints.push(stack);
    });
  }

  button(name: string | RegExp, disabled?: boolean): Locator {
    return this.window.panel.getByRole('button', { name, disabled });
  }

  text(text: string | RegExp): Locator {
    return this.window.panel.getByText(text).first();
  }

  async open(section: string): Promise<void> {
    await this.window.panel.getByRole('tab', { name: section }).click();
  }

  async untilDiffShows(text: string): Promise<void> {
    await this.window.diff.locator('.editor.modified').getByText(text).first().waitFor();
  }

  /** Presses an export's button, accepts the name that it suggests in `folder`, and reads the file. */
  async export(button: string, folder: string, name: string): Promise<Buffer> {
    const input = this.window.page.locator('.quick-input-box input');
    await this.button(button).click();
    await until('the dialog suggests a name', async () => (await input.inputValue()).endsWith(name));
    await until('the file is saved', async () => {
      // The dialog ignores Enter while it lists the folder.
      if (await input.isVisible()) await this.window.page.keyboard.press('Enter');
      return existsSync(join(folder, name));
    });
    await this.text(`Saved ${name}.`).waitFor();
    return readFile(join(folder, name));
  }
}
