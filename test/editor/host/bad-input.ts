import assert from 'node:assert/strict';
import { commands, window, workspace } from 'vscode';
import { until } from '../harness/waiting.js';
import {
  assertRefused,
  configure,
  findRename,
  inWorkspace,
  openDiffs,
  openFile,
  PYTHON,
  resultOf,
} from './editor.js';

const BAD_FILES = [
  ['an unsupported language', 'sum.rb', 'def sum(a)\n  return a\nend\n', /^sum\.rb.*(language|support)/],
  ['no function at the cursor', 'outside.py', `# return\n\n${PYTHON}`, /^outside\.py.*no function/],
  ['nothing to rename', 'empty.py', 'def one():\n    return 1\n', /^empty\.py.*\bone\b/],
  ['a syntax error', 'broken.py', 'def f(a):\n    b = a + * 2 $\n    return b\n', /^broken\.py.*syntax/],
] as const;

export function describeBadInput(): void {
  describe('Bad input gets one line, and no diff', () => {
    afterEach(() => assert.deepEqual(openDiffs(), []));

    for (const [what, name, text, message] of BAD_FILES) {
      it(what, async () => {
        await openFile(name, text);
        assertRefused(await findRename(), message);
      });
    }

    it('a binary file', async () => {
      await workspace.fs.writeFile(inWorkspace('binary.py'), new Uint8Array([0, 0, 0, 0, 255, 1, 0, 0, 7]));
      await commands.executeCommand('vscode.open', inWorkspace('binary.py'));
      await until('no text editor is active', () => !window.activeTextEditor);
      assertRefused(await findRename(), /^Open a source file/);
    });

    it('a damaged model, after which the bundled one still works', async () => {
      await openFile('fine.py', PYTHON);
      await workspace.fs.writeFile(inWorkspace('damaged/misnomer.json'), Buffer.from('{ "format'));
      await configure('model', 'damaged');
      assertRefused(await findRename(), /damaged/);

      await configure('model', undefined);
      resultOf(await findRename());
      await commands.executeCommand('workbench.action.closeAllEditors');
    });
  });
}
