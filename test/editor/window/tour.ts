import assert from 'node:assert/strict';
import { readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { assetPath } from '../../../src/assets.js';
import type { CodeServer } from '../harness/code-server.js';
import { until } from '../harness/waiting.js';
import { picturingFailures, takeScreenshots } from './screenshots.js';
import { Workbench } from './workbench.js';

/** All but the right-click, in one window, and by the keyboard once the cursor is in place. */
export function describeTour(server: CodeServer, screenshot: boolean): void {
  describe('A tour of the workbench', () => {
    let window: Workbench;
    const press = (keys: string) => window.page.keyboard.press(keys);
    const verdicts = () => window.lenses.getByText(/flips? it to|no flip/);
    const marks = () => window.page.locator('.view-overlays [class*=TextEditorDecorationType]');
    const offered = () => window.page.locator('.quick-input-list');
    const untilDiffOpens = () => window.diff.locator('.line-insert').first().waitFor();

    async function showHover(): Promise<void> {
      await window.source.getByText('counts').first().click();
      await press('ControlOrMeta+k');
      await press('ControlOrMeta+i');
      await window.page.locator('.monaco-hover').getByText('sensitivity').waitFor();
    }

    before(async () => {
      await server.scratch.resetSettings();
      window = await Workbench.open(server);
    });
    picturingFailures(() => window);
    after(() => window.page.close());

    it('puts a lens above each function, and the model and device in the status bar', async () => {
      await verdicts().nth(2).waitFor();
      assert.match(await window.status.innerText(), /summarizer · \w+/);
    });

    it('underlines variables, with a line for each colour, and gives the worst names in a hover', async () => {
      await until('the last function is marked', async () => (await marks().count()) >= 22);
      const looks = await marks().evaluateAll((nodes) =>
        nodes
          .map((node) => getComputedStyle(node))
          .map(({ borderBottomColor: colour, borderBottomStyle: line }) => ({ colour, line })),
      );
      assert.equal(
        new Set(looks.map(({ line }) => line)).size,
        new Set(looks.map(({ colour }) => colour)).size,
      );
      await showHover();
      assert.equal(await window.page.locator('.monaco-hover tbody tr').count(), 3);
      await window.page.locator('.monaco-hover').getByText('Attack this variable').click();
      await window.panel.getByText('counts', { exact: true }).first().waitFor();
    });

    it('says why a name cannot be renamed', async () => {
      await window.goTo('bool');
      await window.runCommand('Refactor...');
      await window.page.getByText('“bool” cannot be renamed: it is not a variable').first().waitFor();
      await press('Escape');
    });

    it('asks for kinds, k and a method', async () => {
      await window.goTo('exists');
      await window.runCommand('Misnomer: Find Adversarial Edits…');
      await window.answer('(1/3)');
      await window.answer('(2/3)', '1');
      await offered().getByText('ao-rs').waitFor();
      assert.equal(await offered().getByText('learned', { exact: true }).count(), 0);
      await window.answer('(3/3)', 'baseline');
      await window.panel.getByText(/baseline search/).waitFor();
    });

    it('audits a folder into a tree whose rows open diffs', async () => {
      await window.goTo('exists');
      const unreadable = join(server.scratch.workspace, 'unreadable.py');
      await writeFile(unreadable, 'def caf\xe9(): pass', 'latin1');
      await window.runCommand('Misnomer: Audit File or Folder');
      await window.answer('Audit File or Folder', 'whole folder');
      await window.row('Summary').waitFor();
      await rm(unreadable);
      await window.page
        .getByText(/\d+ of \d+ functions flipped/)
        .first()
        .waitFor();
      const row = window.row(/^count_words/);
      const answer = /“([^”]+)”$/.exec((await row.getAttribute('aria-label'))!)![1]!;

      await window.runCommand('Misnomer: Focus on Audit View');
      await until('the row has the focus', async () => {
        await press('ArrowDown');
        return (await row.getAttribute('class'))!.includes('focused');
      });
      await press('Enter');
      await untilDiffOpens();
      await window.panel.locator('.prediction').nth(1).getByText(answer, { exact: true }).waitFor();

      await window.row('Skipped').click();
      await window.row(/^unreadable\.py/).waitFor();
      await window.row('Skipped').click();
    });

    it('compares every bundled model', async () => {
      await window.goTo('exists');
      await window.runCommand('Misnomer: Compare Models…');
      await window.answer('Compare Models');
      // Only the rows in view are in the page.
      const bundled = (await readdir(assetPath('models'), { withFileTypes: true })).filter((entry) =>
        entry.isDirectory(),
      );
      assert.equal(await window.row(/^summarizer, /).getAttribute('aria-setsize'), String(bundled.length));
      await window.row(/^on seq2seq/).waitFor();
      assert.match(await window.row(/^summarizer, /).innerText(), /flips \d of \d others/);
      if (screenshot) await takeScreenshots(window, 'glance', showHover);
      await window.row(/^summarizer, /).click();
      await window.panel.getByText(/^summarizer on/).waitFor();
    });

    it('selects another model, which the lenses then ask', async () => {
      await window.goTo('exists');
      await window.runCommand('Misnomer: Select Model…');
      await window.answer('Select Model', 'seq2seq');
      await window.status.getByText('seq2seq').waitFor();
      await window.lenses.locator('[title^="seq2seq says"]').first().waitFor();
    });

    it('offers a classifier’s labels as targets, and its learned search', async () => {
      await window.runCommand('Misnomer: Select Model…');
      await window.answer('Select Model', 'detector');
      await window.status.getByText('detector').waitFor();
      await window.runCommand('Misnomer: Make the Model Say…');
      await offered().getByText('vulnerable', { exact: true }).waitFor();
      await window.pick('safe');
      await window.panel.getByText(/the model say “safe”|already says “safe”/).waitFor();

      await window.goTo('exists');
      await window.runCommand('Misnomer: Find Adversarial Edits…');
      await window.answer('(1/3)');
      await window.answer('(2/3)');
      await window.answer('(3/3)', 'learned');
      await window.panel.getByText(/learned search/).waitFor();
      await window.goTo('exists');
    });

    it('says so when the engine is killed, and starts another', async () => {
      const started = [...(await server.scratch.extensionLog()).matchAll(/as process (\d+)/g)];
      // The last one was the audit's.
      process.kill(Number(started.at(-2)![1]), 'SIGKILL');
      await window.notification(/engine ended unexpectedly \(SIGKILL\)/).waitFor();
      await window.findRenameAt('exists');
      await untilDiffOpens();
    });

    it('turns the lenses off with one click, and the heat map with one command', async () => {
      await window.goTo('exists');
      await window.clickLens('Hide');
      await window.lenses.first().waitFor({ state: 'detached' });
      await marks().first().waitFor();
      await window.runCommand('Misnomer: Toggle Heat Map');
      await marks().first().waitFor({ state: 'detached' });
    });

    it('has a walkthrough that opens the example, and ticks off an attack on it', async () => {
      await window.runCommand('Notifications: Clear All Notifications');
      await window.runCommand('Welcome: Open Walkthrough...');
      await window.pick('Get Started with Misnomer');
      const open = window.page.getByRole('button', { name: 'Open Example' }).first();
      await open.waitFor();
      await open.press('Enter');
      await window.page.locator('.monaco-editor[data-uri^=untitled]').getByText('load_config').click();
      await window.runCommand('Misnomer: Find Adversarial Rename');
      await window.page.locator('[data-done-step-id$="#rename"].complete').waitFor({ state: 'attached' });
    });

    // Last, since a terminal then takes the panel and, a moment later, the focus.
    it('closes the audit and the comparison', async () => {
      await window.runCommand('Misnomer: Close Audit');
      await window.runCommand('Misnomer: Close Comparison');
      await window.row(/^summarizer, /).waitFor({ state: 'detached' });
    });
  });
}
