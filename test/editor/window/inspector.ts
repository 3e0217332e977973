import { execa } from 'execa';
import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { AttackResult, Landscape } from '../../../src/core/results.js';
import type { CodeServer } from '../harness/code-server.js';
import { until } from '../harness/waiting.js';
import { InspectorPanel, SAMPLE } from './inspector-panel.js';
import { describeRemoteModel } from './inspector-remote.js';
import { picturingFailures } from './screenshots.js';
import type { Workbench } from './workbench.js';

/** One story in one window: each step starts where the last one ended. */
export function describeInspector(server: CodeServer): void {
  describe('The inspector', function () {
    this.bail(true);
    const { workspace } = server.scratch;
    let window: Workbench;
    let inspector: InspectorPanel;
    const raw = () => window.panel.getByRole('img', { name: /^Raw loss, from/ });
    const picture = () =>
      raw()
        .locator('canvas')
        .evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

    before(async () => {
      inspector = await InspectorPanel.onSample(server);
      ({ window } = inspector);
    });
    picturingFailures(() => window);
    after(() => inspector.close());

    it('draws the likeliest answers before and after, with the original among them', async () => {
      const [before, after] = await window.panel.locator('.prediction').allInnerTexts();
      const answers = (name: string) =>
        window.panel.getByRole('region', { name }).locator('.answer').allInnerTexts();
      const [first, second] = [await answers('Before'), await answers('After')];
      assert.deepEqual([first.length, first[0], second.length, second[0]], [4, before, 4, after]);
      assert.ok(second.includes(before!));
      const widths = await window.panel
        .locator('.bar')
        .evaluateAll((bars) => bars.map((bar) => bar.clientWidth));
      assert.ok(new Set(widths).size > 3);
    });

    it('scores and diffs a typed word while the landscape is computed, and keeps the focus', async () => {
      await inspector.word.fill('zebr');
      await inspector.untilDiffShows('zebr');
      await window.page.keyboard.type('a');
      await inspector.untilDiffShows('zebra');
      assert.equal(await window.page.getByRole('tab', { name: '↔' }).count(), 1);
    });

    it('says why a word is illegal, and will not apply it', async () => {
      await inspector.word.fill('notify');
      await inspector.text('“notify” is already used in this function.').waitFor();
      await inspector.button('Apply', true).waitFor();
      await inspector.word.fill('zebra');
      await inspector.button('Apply', false).waitFor();
    });

    it('gives the original answer and an empty diff when no edit is ticked', async () => {
      const boxes = await window.panel.getByRole('checkbox', { name: /^Edit / }).all();
      for (const box of boxes) await box.press('Space');
      await inspector.text('No edit is ticked').waitFor();
      const [before, after] = await window.panel.locator('.prediction').allInnerTexts();
      assert.equal(after, before);
      await until('the diff is empty', async () => (await window.diff.locator('.line-insert').count()) === 0);
    });

    it('finds another flip, and steps back to the first', async () => {
      await inspector.button('Another flip').click();
      await inspector.text('Flip 2 of 2').waitFor();
      await inspector.text(/the model’s answer$/).waitFor();
      await inspector.untilDiffShows(await inspector.word.inputValue());
      await inspector.button('Previous').click();
      await inspector.text('Flip 1 of 2').waitFor();
      await inspector.untilDiffShows(await inspector.word.inputValue());
    });

    it('turns the surface by mouse and by keyboard', async () => {
      await inspector.text(/^13 × 13 points, 10 noisy samples$/).waitFor();
      const first = await picture();
      await raw().dragTo(raw(), { targetPosition: { x: 30, y: 60 } });
      await until('a drag turns it', async () => (await picture()) !== first);
      await raw().press('Home');
      await until('Home turns it back', async () => (await picture()) === first);
      await raw().press('ArrowRight');
      await until('a key turns it', async () => (await picture()) !== first);
    });

    it('reads values off the surface and the contours', async () => {
      await raw().hover();
      await inspector.text(/^α .* raw [\d.]+ · smoothed [\d.]+/).waitFor();
      await window.panel.getByRole('radio', { name: 'Surface' }).press('ArrowRight');
      await raw().getByText('gradient sign α').waitFor();
      assert.ok((await raw().locator('[aria-label=contour] path').count()) > 4);
      await inspector.headline.hover();
      for (let step = 0; step < 7; step++) await raw().press('ArrowRight');
      await inspector.text(/^α 0\.6, β 0 .* the answer changes$/).waitFor();
    });

    it('plots the loss and the site weights of several methods', async () => {
      await inspector.open('Searches');
      await window.panel.getByRole('checkbox', { name: 'jo', exact: true }).check();
      await window.panel.getByRole('row', { name: /^jo 11 / }).waitFor();
      await window.panel.locator('.searches[aria-busy=false]').waitFor();
      const lines = window.panel
        .getByRole('img', { name: 'Loss by iteration' })
        .locator('[aria-label=line] path');
      assert.equal(await lines.count(), 2);
      for (const method of ['auto', 'jo'])
        await window.panel
          .getByRole('img', { name: `Site weights of ${method}` })
          .locator('rect')
          .first()
          .waitFor();
    });

    it('draws the dependence graph, and tells proved swaps from unproven ones', async () => {
      await inspector.open('Dependences');
      await inspector.text(/Lines 2 and 3 ✓ proved.*the answer/).waitFor();
      await inspector.text('Lines 4 and 5 ⚠ unproven').waitFor();
      assert.ok((await window.panel.locator('.arc').count()) > 3);
      await inspector.text('"<img src=x>"').waitFor();
      await window.panel.locator('.graph li').nth(3).press('ArrowDown');
      await inspector.text(/^Line 6 .*reads words from line 4/).waitFor();
    });

    it('fits each section, and every word of the loss map, in a laptop’s window', async () => {
      const size = window.page.viewportSize()!;
      await window.page.setViewportSize({ width: 1280, height: 720 });
      const overflows = () =>
        window.panel
          .locator('html, .scrolling')
          .evaluateAll((boxes) => boxes.some((box) => box.scrollWidth > box.clientWidth));
      await inspector.open('Landscape');
      await until('the landscapes stand side by side', async () => {
        const tops = await window.panel
          .locator('.plot')
          .evaluateAll((plots) => plots.map((plot) => plot.getBoundingClientRect().top));
        return (await window.panel.locator('main').boundingBox())!.width < 500 && tops[0] === tops[1];
      });
      for (const section of ['Loss map', 'Searches', 'Dependences']) {
        await inspector.open(section);
        await window.panel.locator('[role=tabpanel] :is(button.cell, svg)').first().waitFor();
        assert.equal(await overflows(), false, section);
      }
      await window.page.setViewportSize(size);
    });

    it('comes back from hiding as it was left', async () => {
      await inspector.word.fill('giraffe');
      await inspector.untilDiffShows('giraffe');
      await window.runCommand('File: New Untitled Text File');
      await window.page.locator('iframe.webview.ready').waitFor({ state: 'hidden' });
      await window.runCommand('View: Close Editor');
      await window.panel.getByRole('tab', { name: 'Dependences', selected: true }).waitFor();
      assert.equal(await inspector.word.inputValue(), 'giraffe');
      await inspector.open('Landscape');
      await window.panel
        .getByRole('radio', { name: 'Contours', checked: true })
        .waitFor({ state: 'attached' });
    });

    it('exports what is shown as JSON, as a patch that git applies, and as a picture', async () => {
      const exported = (button: string, type: string) =>
        inspector.export(button, workspace, `count_words.misnomer.${type}`);
      const json = JSON.parse(String(await exported('JSON', 'json'))) as AttackResult & {
        landscape: Landscape;
      };
      assert.match(json.source, /giraffe/);
      assert.equal(json.after.prediction, await inspector.after.innerText());
      assert.equal(json.landscape.samples, 10);

      const patch = await exported('Patch', 'patch');
      const cwd = join(server.scratch.root, 'patched');
      await execa`git init --quiet ${cwd}`;
      await writeFile(join(cwd, 'example.py'), SAMPLE);
      await execa({ cwd, input: patch })`git -c core.autocrlf=false apply`;
      assert.equal(await readFile(join(cwd, 'example.py'), 'utf8'), `\ufeff${json.source}`);

      const png = await exported('Picture', 'png');
      assert.equal(png.toString('latin1', 1, 4), 'PNG');
      assert.ok(png.length > 50_000, 'a blank page would compress further');
    });

    it('applies the word that was just typed', async () => {
      await inspector.word.fill('okapi');
      await inspector.button('Apply').click();
      await inspector.text('Applied.').waitFor();
      await window.source.getByText('okapi').first().waitFor();
      await window.runCommand('File: Revert File');
      assert.deepEqual(inspector.complaints, []);
    });
  });
  describeRemoteModel(server);
}
