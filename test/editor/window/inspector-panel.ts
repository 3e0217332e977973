import { existsSync } from 'node:fs';
import { copyFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Locator } from 'playwright-core';
import { assetPath } from '../../../src/assets.js';
import type { CodeServer } from '../harness/code-server.js';
import { until } from '../harness/waiting.js';
import { Workbench } from './workbench.js';

/** With a byte order mark and CRLF, as Notepad once saved files. */
export const SAMPLE = `\ufeffdef count_words(text):
    counts = {}
    seen = 0
    words = split(text, "<img src=x>")
    notify()
    for word in words:
        counts[word] = counts.get(word, 0) + 1
    return counts
`.replaceAll('\n', '\r\n');

/** The inspector in a window, driven as a person drives it. */
export class InspectorPanel {
  readonly headline: Locator;
  readonly word: Locator;
  readonly after: Locator;
  /** What the page logged or threw, such as a breach of its content security policy. */
  readonly complaints: string[] = [];

  constructor(
    private readonly server: CodeServer,
    readonly window: Workbench,
  ) {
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

  /** Opens a window with the sample in place of the example, and attacks it. */
  static async onSample(server: CodeServer, settings: object = {}): Promise<InspectorPanel> {
    await writeFile(join(server.scratch.workspace, 'example.py'), SAMPLE);
    await server.scratch.setUserSettings({
      'misnomer.lenses': false,
      'misnomer.heatMap': false,
      ...settings,
    });
    const inspector = new InspectorPanel(server, await Workbench.open(server));
    await inspector.window.findRenameAt('notify');
    await inspector.word.waitFor();
    return inspector;
  }

  async close(): Promise<void> {
    const { scratch } = this.server;
    await this.window.page.close();
    await copyFile(assetPath('examples/example.py'), join(scratch.workspace, 'example.py'));
    await scratch.resetSettings();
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
