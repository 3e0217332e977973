// The half of the benchmark that watches the window, as a person does.
import type { CodeServer } from '../../test/editor/harness/code-server.js';
import { Workbench } from '../../test/editor/window/workbench.js';

/** A function of the example, and a word in it. No round repeats the one before, so the panel's heading tells them apart. */
const ROUNDS = [
  ['is_valid_email', 'partition'],
  ['load_config', 'exists'],
  ['count_words', 'lower'],
  ['is_valid_email', 'partition'],
] as const;

/** In milliseconds from choosing the menu's entry. The first round also loads the diff editor and the panel's page. */
export async function timePainting(server: CodeServer): Promise<{ diff: number; landscape: number }[]> {
  const window = await Workbench.open(server);
  await window.lenses
    .getByText(/flips? it to|no flip/)
    .nth(2)
    .waitFor();
  const rounds = [];
  for (const [name, word] of ROUNDS) {
    await window.page.getByRole('tab', { name: /^example\.py(,|$)/ }).click();
    await window.diff.waitFor({ state: 'hidden' });
    await window.aimAtFindRename(word);
    const start = performance.now();
    await window.page.keyboard.press('Enter');
    await window.page.waitForFunction(() => document.querySelector('.monaco-diff-editor .line-insert'));
    const diff = performance.now() - start;
    await window.panel.getByText(name).first().waitFor();
    await window.panel.getByRole('img', { name: /^Raw loss, from/ }).waitFor();
    rounds.push({ diff, landscape: performance.now() - start });
    await window.runCommand('Misnomer: Stop');
  }
  await window.page.close();
  return rounds;
}
