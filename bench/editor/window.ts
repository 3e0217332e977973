// The half of the benchmark that watches the window, as a person does.
import type { CodeServer } from '../../test/editor/harness/code-server.js';
import { Workbench } from '../../test/editor/window/workbench.js';

/** One in each function of the example. */
const WORDS = ['exists', 'lower', 'partition'];

/** In milliseconds from choosing the menu's entry. The first round also loads the diff editor and the panel's page. */
export async function timePainting(server: CodeServer): Promise<{ diff: number; landscape: number }[]> {
  const window = await Workbench.open(server);
  await window.lenses
    .getByText(/flips? it to|no flip/)
    .nth(2)
    .waitFor();
  const rounds = [];
  for (const word of [WORDS[2]!, ...WORDS]) {
    await window.page.getByRole('tab', { name: /^example\.py(,|$)/ }).click();
    await window.diff.waitFor({ state: 'hidden' });
    const footer = window.panel.locator('footer');
    const earlier = rounds.length ? await footer.innerText() : '';
    await window.aimAtFindRename(word);
    const start = performance.now();
    await window.page.keyboard.press('Enter');
    await window.page.waitForFunction(() => document.querySelector('.monaco-diff-editor .line-insert'));
    const diff = performance.now() - start;
    if (earlier) await footer.getByText(earlier).waitFor({ state: 'detached' });
    await window.panel.getByRole('img', { name: /^Raw loss, from/ }).waitFor();
    rounds.push({ diff, landscape: performance.now() - start });
    await window.runCommand('Misnomer: Stop');
  }
  await window.page.close();
  return rounds;
}
