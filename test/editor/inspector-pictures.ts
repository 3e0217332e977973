// Remakes the README's screenshot and animation from the packaged extension in a real editor.
import { program } from 'commander';
import { writeFile } from 'node:fs/promises';
import { packageExtension } from '../../scripts/package.js';
import { assetPath } from '../../src/assets.js';
import { CodeServer } from './harness/code-server.js';
import { findCodeServer } from './harness/editors.js';
import { Scratch } from './harness/scratch.js';
import { type Frame, gifOf } from './inspector-gif.js';
import { InspectorPanel } from './window/inspector-panel.js';
import { Workbench } from './window/workbench.js';

const SETTINGS = {
  'breadcrumbs.enabled': false,
  'editor.cursorBlinking': 'solid',
  'editor.fontSize': 14,
  'editor.lightbulb.enabled': 'off',
  'editor.occurrencesHighlight': 'off',
  'editor.renderLineHighlight': 'none',
  'editor.stickyScroll.enabled': false,
  'diffEditor.hideUnchangedRegions.enabled': true,
  'diffEditor.renderGutterMenu': false,
  'diffEditor.renderOverviewRuler': false,
  'workbench.activityBar.location': 'hidden',
  'workbench.reduceMotion': 'on',
};
const THEMES = ['Light Modern', 'Dark High Contrast', 'Light High Contrast', 'Dark Modern'];
const SECTIONS = ['Landscape', 'Loss map', 'Searches', 'Dependences'];
const WINDOW_WIDTHS = { wide: 1400, narrow: 680 };
/** The heat map follows the lenses. */
const HEAT_MAP_MS = 5000;
const LARGEST_GIF = 1_500_000;

/** Plays the demonstration, and saves the screenshot on the way. */
async function film(inspector: InspectorPanel): Promise<Frame[]> {
  const { window } = inspector;
  const { page, panel } = window;
  const frames: Frame[] = [];
  const hold = async (delay: number) => frames.push({ png: await page.screenshot({ scale: 'css' }), delay });
  // Colours and layout follow a moment later, and nothing announces them.
  const settle = () => page.waitForTimeout(1000);
  const scored = () => panel.locator('.verdicts[aria-busy=false]').waitFor();
  const computed = () => panel.locator('[role=tabpanel] > [aria-busy=false]').waitFor();

  await page.setViewportSize({ width: WINDOW_WIDTHS.wide, height: 900 });
  await window.runCommand('View: Toggle Primary Side Bar Visibility');
  await window.lenses
    .getByText(/flips? it to|no flip/)
    .nth(2)
    .waitFor();
  await page.waitForTimeout(HEAT_MAP_MS);
  await hold(1600);
  await window.source.getByText('exists').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Find Adversarial Rename' }).hover();
  await hold(1000);
  await page.keyboard.press('Enter');

  await inspector.word.waitFor();
  await window.runCommand('View: Move Editor into Group Below');
  await window.runCommand('Decrease Editor Height');
  await window.runCommand('Decrease Editor Height');
  await page.mouse.move(0, 0);
  await inspector.text(/10 noisy samples$/).waitFor();
  await settle();
  await hold(2200);
  await page.screenshot({ path: assetPath('media/screenshot.png') });

  await inspector.word.selectText();
  for (const letter of 'secret') {
    await page.keyboard.type(letter);
    await settle();
    await scored();
    await hold(300);
  }
  await hold(1200);

  const surface = panel.getByRole('img', { name: /^Raw loss/ });
  for (let turn = 0; turn < 9; turn++) {
    await surface.press('ArrowRight');
    await hold(110);
  }
  await hold(500);
  await surface.press('Home');
  await inspector.text('Contours').click();
  await surface.hover({ position: { x: 220, y: 80 } });
  await hold(1400);

  for (const section of ['Loss map', 'Searches']) {
    await inspector.open(section);
    if (section === 'Searches')
      for (const name of ['ao-rs', 'jo']) await panel.getByRole('checkbox', { name, exact: true }).check();
    await settle();
    await computed();
    await hold(1800);
  }
  return frames;
}

async function pictureThemes(inspector: InspectorPanel): Promise<void> {
  const { window } = inspector;
  await inspector.open('Landscape');
  await inspector.text('Surface').click();
  for (const theme of THEMES) {
    await window.runCommand('Preferences: Color Theme');
    await window.pick(theme);
    for (const [size, width] of Object.entries(WINDOW_WIDTHS)) {
      await window.page.setViewportSize({ width, height: size === 'wide' ? 1100 : 1400 });
      await window.page.waitForTimeout(1000);
      for (const section of SECTIONS) {
        await inspector.open(section);
        const path = assetPath(`out/inspector/${theme} ${size} ${section}.png`);
        await window.page.locator('iframe.webview.ready').screenshot({ path, scale: 'css' });
      }
    }
  }
}

const { themes } = program
  .option('--themes', 'also picture each section, in each theme and two widths, in out/inspector')
  .parse()
  .opts<{ themes?: true }>();
const install = await findCodeServer();
const scratch = await Scratch.create();
await scratch.setUserSettings(SETTINGS);
await CodeServer.install(install, scratch, await packageExtension());
const server = await CodeServer.start(install, scratch, true);
try {
  const inspector = new InspectorPanel(server, await Workbench.open(server, 2));
  const gif = gifOf(await film(inspector));
  await writeFile(assetPath('media/demo.gif'), gif);
  if (themes) await pictureThemes(inspector);
  if (gif.length > LARGEST_GIF) throw new Error(`media/demo.gif has grown to ${gif.length} bytes`);
} finally {
  await server.stop();
  await scratch.remove();
}
