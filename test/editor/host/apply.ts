import assert from 'node:assert/strict';
import { commands, workspace } from 'vscode';
import { until } from '../harness/waiting.js';
import { apply, assertRefused, findRename, insert, openFile, PYTHON, resultOf, show } from './editor.js';

export function describeApply(): void {
  describe('Apply', () => {
    it('keeps CRLF, a byte order mark and emoji, touches only the function, and is undone in one step', async () => {
      const preamble = '# 🎭 naïve 𝒳\r\n';
      const text = preamble + PYTHON.replace('split()', 'split("🎭")').replaceAll('\n', '\r\n');
      const document = await openFile('crlf.py', `\ufeff${text}`);
      const { source } = resultOf(await findRename());

      const touched: number[] = [];
      const watching = workspace.onDidChangeTextDocument((event) => {
        if (event.document === document) touched.push(...event.contentChanges.map((it) => it.rangeOffset));
      });
      assert.deepEqual(await apply(), { status: 'applied' });
      watching.dispose();
      assert.equal(document.getText(), source);
      assert.ok(touched.length > 0 && Math.min(...touched) > preamble.length);
      assert.ok(document.isDirty);
      assert.equal(Buffer.from(await workspace.fs.readFile(document.uri)).toString(), `\ufeff${text}`);

      await commands.executeCommand('undo');
      await until('the text is as it was', () => document.getText() === text);
    });

    it('works on an untitled document', async () => {
      const document = await show(await workspace.openTextDocument({ language: 'python', content: PYTHON }));
      const { source } = resultOf(await findRename());
      await apply();
      assert.equal(document.getText(), source);
    });

    it('is refused once the document has changed', async () => {
      const document = await openFile('stale.py', PYTHON);
      resultOf(await findRename());
      await insert(document, 0, '# new\n');
      assertRefused(await apply(), /^stale\.py: changed since the attack/);
      assert.equal(document.getText(), `# new\n${PYTHON}`);
    });

    it('is refused when the document changed during the attack', async () => {
      const document = await openFile('racing.py', PYTHON);
      const attacking = findRename();
      await insert(document, 0, '# new\n');
      assert.doesNotMatch(resultOf(await attacking).source, /# new/);
      assertRefused(await apply(), /changed since the attack/);
    });

    it('is refused a second time', async () => {
      await openFile('again.py', PYTHON);
      resultOf(await findRename());
      await apply();
      assertRefused(await apply(), /already applied/);
    });
  });
}
