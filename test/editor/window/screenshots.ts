import { copyFile } from 'node:fs/promises';
import { assetPath } from '../../../src/assets.js';
import type { Workbench } from './workbench.js';

/** By the class that each gives a webview's body. */
const THEMES = {
  light: 'Light Modern',
  'high-contrast': 'Dark High Contrast',
  dark: 'Dark Modern',
};

/** Pictures the window as it stands, in each theme. The dark one is the README's. */
export async function takeScreenshots(window: Workbench): Promise<void> {
  await window.runCommand('View: Toggle Primary Side Bar Visibility');
  for (const [kind, theme] of Object.entries(THEMES)) {
    await window.runCommand('Preferences: Color Theme');
    await window.pick(theme);
    await window.panel.locator(`body.vscode-${kind}`).waitFor();
    await window.page.mouse.move(0, 0);
    // Syntax colours follow a moment later, and nothing announces them.
    await window.page.waitForTimeout(1000);
    await window.page.screenshot({ path: assetPath(`out/editor/${kind}.png`) });
  }
  await copyFile(assetPath('out/editor/dark.png'), assetPath('media/screenshot.png'));
}
