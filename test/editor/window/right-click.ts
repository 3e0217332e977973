import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { CodeServer } from '../harness/code-server.js';
import { until, untilProcessEnds } from '../harness/waiting.js';
import { takeScreenshots } from './screenshots.js';
import { Workbench } from './workbench.js';

/** One story in one window: each step starts where the last one ended. */
export function describeRightClick(server: CodeServer, screenshot: boolean): void {
  describe('The installed package, in a window', function () {
    this.bail(true);
    const onDisk = () => readFile(join(server.scratch.workspace, 'example.py'), 'utf8');
    const policyViolations: string[] = [];
    let window: Workbench;
    let original: string;
    let newName: string;

    before(async () => {
      original = await onDisk();
      window = await Workbench.open(server, screenshot ? 2 : 1);
      window.page.on('console', (message) => {
        const isOurs = /webview\.(js|css)|fake\.html/.test(message.location().url);
        if (isOurs && message.text().includes('Content Security Policy'))
          policyViolations.push(message.text());
      });
    });
    after(() => window.page.close());

    it('says so when the click is outside any function', async () => {
      await window.findRenameAt('import');
      await window.notification(/example\.py.*no function/).waitFor();
      await window.runCommand('Notifications: Clear All Notifications');
    });

    it('goes from a right-click to a diff, beside the predictions and the edits', async () => {
      await window.findRenameAt('exists');
      await window.diff.locator('.line-insert').first().waitFor();

      newName = await window.panel.locator('.edits .word').first().inputValue();
      await window.diff.locator('.editor.modified').getByText(newName).first().waitFor();
      const [before, after] = await window.panel.locator('.prediction').allInnerTexts();
      const headline = await window.panel.getByRole('heading', { level: 1 }).innerText();
      assert.match(headline, before === after ? /^No flip found$/ : /the model’s answer$/);
      assert.match(await window.panel.locator('footer').innerText(), /^summarizer on \w+/);
    });

    it('draws the raw and the smoothed landscape', async () => {
      await window.panel.locator('.landscape[aria-busy=false]').waitFor();
      for (const name of [/^Raw loss, from/, /^Smoothed loss, from/]) {
        const share = await window.panel.getByRole('img', { name }).locator('canvas').evaluate(colouredShare);
        assert.ok(share > 0.05, `the surface covers ${share} of its canvas`);
      }
      assert.deepEqual(policyViolations, []);
      if (screenshot) await takeScreenshots(window);
    });

    it('applies the edits to the document, and does not save it', async () => {
      assert.equal(await window.page.locator('.tab.dirty').count(), 0);
      await window.panel.getByRole('button', { name: 'Apply' }).click();
      await window.panel.getByText('Applied.').waitFor();
      await window.diff.waitFor({ state: 'hidden' });
      await window.page.locator('.tab.dirty').waitFor();
      await window.source.getByText(newName).first().waitFor();
      assert.notEqual(await window.sourceText(), original);
      assert.equal(await onDisk(), original);
    });

    it('takes them all back with one Undo', async () => {
      await window.page.keyboard.press('ControlOrMeta+z');
      await until('the text is as it was', async () => (await window.sourceText()) === original);
      await window.panel.getByRole('button', { name: 'Apply', disabled: false }).waitFor();
    });

    it('disables Apply while the document differs', async () => {
      await window.page.keyboard.type(' ');
      await window.panel.getByText('The file has changed').waitFor();
      await window.panel.getByRole('button', { name: 'Apply', disabled: true }).waitFor();
      await window.page.keyboard.press('ControlOrMeta+z');
      await window.page.locator('.tab.dirty').waitFor({ state: 'hidden' });
    });

    it('shows the same result after the panel has been hidden', async () => {
      await window.runCommand('View: Join All Editor Groups');
      await window.page.getByRole('tab', { name: 'example.py' }).click();
      await window.page.getByRole('tab', { name: 'Misnomer' }).click();
      await window.panel.getByRole('img', { name: /^Smoothed loss, from/ }).waitFor();
      assert.equal(await window.panel.locator('.edits .word').first().inputValue(), newName);
    });

    it('leaves no process behind when the window goes', async () => {
      const started = [...(await server.scratch.extensionLog()).matchAll(/as process (\d+)/g)];
      assert.equal(started.length, 1, 'one process served every command');
      await window.page.goto('about:blank');
      await untilProcessEnds(Number(started[0]![1]));
    });
  });
}

/** Runs in the page. Axes and labels are grey, so only a surface has colour. */
function colouredShare(canvas: HTMLCanvasElement): number {
  const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
  let coloured = 0;
  for (let i = 0; i < data.length; i += 4) {
    const channels = data.subarray(i, i + 3);
    if (Math.max(...channels) - Math.min(...channels) > 40) coloured++;
  }
  return coloured / (data.length / 4);
}
