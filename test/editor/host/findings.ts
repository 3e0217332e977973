import assert from 'node:assert/strict';
import { Uri, window, workspace } from 'vscode';
import { until } from '../harness/waiting.js';
import {
  assertRefused,
  configure,
  findRename,
  inWorkspace,
  misnomer,
  openDiffs,
  openFile,
  OTHER_LANGUAGES,
  PYTHON,
  resultOf,
  show,
} from './editor.js';

export function describeFindings(): void {
  describe('Find Adversarial Rename', () => {
    it('shows a read-only diff of the function at the cursor, and leaves the file alone', async () => {
      const text = `def first(a):\n    b = a\n    return b\n\n\n${PYTHON}`;
      const document = await openFile('two.py', text, 'split');
      const result = resultOf(await findRename());
      assert.equal(result.function, 'count_words');
      assert.ok(result.edits.length > 0 && result.edits.every(({ proven }) => proven));

      await until('the diff is open', () => openDiffs().length === 1);
      const { original, modified } = openDiffs()[0]!;
      assert.equal((await workspace.openTextDocument(original)).getText(), text);
      assert.equal((await workspace.openTextDocument(modified)).getText(), result.source);
      assert.notEqual(workspace.fs.isWritableFileSystem(modified.scheme), true);
      assert.equal(document.getText(), text);
    });

    for (const [name, text] of Object.entries(OTHER_LANGUAGES)) {
      it(`attacks ${name}`, async () => {
        await openFile(name, text);
        const result = resultOf(await findRename());
        assert.equal(result.function, 'addAll');
        assert.notEqual(result.source, text);
      });
    }

    it('tells apart two functions on one line', async () => {
      await openFile('line.js', `function first(a) { return a; } ${OTHER_LANGUAGES['sum.js']}`, 'total');
      assert.equal(resultOf(await findRename()).function, 'addAll');
    });

    it('replaces the last diff, and reuses the process', async () => {
      const document = await openFile('twice.py', PYTHON);
      resultOf(await findRename());
      const pid = misnomer().exports.enginePid();
      await show(document);
      resultOf(await findRename());
      assert.equal(misnomer().exports.enginePid(), pid);
      await until('one diff is open', () => openDiffs().length === 1);
    });

    it('says what the model did not see of a long function, and keeps to the most edits', async () => {
      await configure('maxEdits', 1);
      await openFile(
        'long.py',
        `def grow(size):\n    total = 0\n${'    total += size * 2\n'.repeat(300)}    return total\n`,
      );
      const { unseen, edits } = resultOf(await findRename());
      assert.ok(unseen && unseen.tokens > 0);
      assert.equal(edits.length, 1);
    });

    it('makes unproven edits only when allowed, and marks them', async () => {
      // The only name here is a public field, which another file may use.
      const document = await openFile(
        'unproven.js',
        'class Counter { count = 0; reset() { this.count = 0; return this; } }',
      );
      await configure('allowUnproven', true);
      const { edits } = resultOf(await findRename());
      assert.deepEqual(
        edits.map(({ proven }) => proven),
        [false],
      );
      await until(
        'the diff says so',
        () => window.tabGroups.activeTabGroup.activeTab?.label.endsWith('(unproven)') ?? false,
      );

      await configure('allowUnproven', false);
      await show(document);
      assertRefused(await findRename(), /^unproven\.js/);
    });

    it('loads a model from a folder of the workspace', async () => {
      const bundled = Uri.joinPath(misnomer().extensionUri, 'models/summarizer');
      await openFile('own.py', PYTHON);
      await workspace.fs.copy(bundled, inWorkspace('own-model'), { overwrite: true });
      await configure('model', 'own-model');
      resultOf(await findRename());
    });
  });
}
