import { assetPath } from '../../../src/assets.js';
import type { Workbench } from './workbench.js';

/** By the class that each gives the workbench. */
const THEMES = {
  vs: 'Light Modern',
  'hc-black': 'Dark High Contrast',
  'vs-dark': 'Dark Modern',
};

/** Pictures the window in each theme. `arrange` brings back what a change of theme closes, such as a hover. */
export async function takeScreenshots(
  window: Workbench,
  name = 'finding',
  arrange?: () => Promise<void>,
): Promise<void> {
  for (const [kind, theme] of Object.entries(THEMES)) {
    await window.runCommand('Preferences: Color Theme');
    await window.pick(theme);
    await window.page.locator(`.monaco-workbench.${kind}`).waitFor();
    await window.page.mouse.move(0, 0);
    // Syntax colours follow a moment later, and nothing announces them.
    await window.page.waitForTimeout(1000);
    await arrange?.();
    await window.page.screenshot({
      path: assetPath(`out/editor/${name}-${kind}.png`),
      animations: 'disabled',
    });
  }
}

/** Within a suite: keeps a picture of the window as each failing test left it. */
export function picturingFailures(window: () => Workbench): void {
  afterEach(async function () {
    if (!this.currentTest?.isFailed()) return;
    const name = this.currentTest.title.replace(/\W+/g, '-');
    await window().page.screenshot({ path: assetPath(`out/editor/failed-${name}.png`) });
  });
}
