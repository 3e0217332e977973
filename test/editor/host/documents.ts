import assert from 'node:assert/strict';
import {
  commands,
  Disposable,
  EventEmitter,
  type FileChangeEvent,
  type FileSystemProvider,
  FileType,
  languages,
  Range,
  Uri,
  window,
  workspace,
} from 'vscode';
import { MAX_CHARACTERS } from '../../../src/core/limits.js';
import { COMMANDS } from '../../../src/extension/commands.js';
import type { Outcome } from '../../../src/extension/outcome.js';
import { until } from '../harness/waiting.js';
import {
  apply,
  assertRefused,
  findRename,
  heatAt,
  inWorkspace,
  lensesOf,
  lensLike,
  openDiffs,
  openFile,
  PYTHON,
  resultOf,
  show,
  VERDICT,
} from './editor.js';

const LATIN_1 = Buffer.from(`# café\n${PYTHON}`, 'latin1');

/** Every path is one Python file. */
const VIRTUAL_FILES: FileSystemProvider = {
  onDidChangeFile: new EventEmitter<FileChangeEvent[]>().event,
  watch: () => Disposable.from(),
  stat: () => ({ type: FileType.File, ctime: 0, mtime: 0, size: PYTHON.length }),
  readFile: () => Buffer.from(PYTHON),
  readDirectory: () => [],
  createDirectory() {},
  writeFile() {},
  delete() {},
  rename() {},
};

async function openLatin1(name: string, encoding: string) {
  await workspace.fs.writeFile(inWorkspace(name), LATIN_1);
  return show(await workspace.openTextDocument(inWorkspace(name), { encoding }));
}

export function describeDocuments(): void {
  describe('A document', () => {
    it('in another encoding keeps its bytes', async () => {
      const document = await openLatin1('latin.py', 'iso88591');
      const { source } = resultOf(await findRename());
      await apply();
      await document.save();
      assert.deepEqual(Buffer.from(await workspace.fs.readFile(document.uri)), Buffer.from(source, 'latin1'));
    });

    it('that the editor has misread is not changed', async () => {
      const document = await openLatin1('misread.py', 'utf8');
      resultOf(await findRename());
      assertRefused(await apply(), /^misread\.py: is not utf8 text.*Reopen with Encoding/);
      assert.ok(!document.isDirty);
    });

    it('that was untitled and is closed is not made anew', async () => {
      const document = await show(await workspace.openTextDocument({ language: 'python', content: PYTHON }));
      resultOf(await findRename());
      await show(document);
      await commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
      await until('it is closed', () => document.isClosed);
      assertRefused(await apply(), /has been closed/);
    });

    it('of a virtual file system gets lenses, but its folder is not looked for on the disk', async () => {
      const provider = workspace.registerFileSystemProvider('virtual', VIRTUAL_FILES);
      const folder = inWorkspace('.').with({ scheme: 'virtual' });
      await lensLike(await show(await workspace.openTextDocument(Uri.joinPath(folder, 'a.py'))), VERDICT);
      assertRefused(await commands.executeCommand<Outcome>(COMMANDS.audit, folder), /is not on the disk/);
      await commands.executeCommand('workbench.action.closeAllEditors');
      provider.dispose();
    });

    it('gets lenses thousands of lines from where it was opened', async () => {
      const document = await openFile('distant.py', `${PYTHON}${'\n'.repeat(5000)}${PYTHON}`);
      await lensLike(document, VERDICT, 0);
      window.activeTextEditor!.revealRange(new Range(5005, 0, 5010, 0));
      await lensLike(document, VERDICT, 5005);
    });

    it('gets no lenses past the limit on size, and a command says why', async () => {
      const document = await openFile('huge.py', `${PYTHON}# ${'x'.repeat(MAX_CHARACTERS)}\n`);
      assert.deepEqual(await lensesOf(document), []);
      assertRefused(await findRename(), /^huge\.py: larger than the limit/);
    });

    it('loses its heat when its language is changed', async () => {
      const document = await openFile('turned.py', PYTHON);
      const word = document.positionAt(PYTHON.indexOf('counts'));
      await until('it has heat', async () => (await heatAt(document, word)) !== '');
      assert.equal(await heatAt(await languages.setTextDocumentLanguage(document, 'plaintext'), word), '');
    });

    it('loses its finding when the model is reloaded', async () => {
      await openFile('reloaded.py', PYTHON);
      resultOf(await findRename());
      await commands.executeCommand(COMMANDS.reloadModel);
      await until('the diff is closed', () => openDiffs().length === 0);
      assertRefused(await apply(), /no edits to apply/);
    });
  });
}
