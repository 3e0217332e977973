import assert from 'node:assert/strict';
import { type CodeAction, commands, Range, type TextDocument, workspace } from 'vscode';
import { COMMANDS } from '../../../src/extension/commands.js';
import type { Outcome } from '../../../src/extension/outcome.js';
import { assertRefused, click, configure, inWorkspace, openFile, PYTHON, resultOf, show } from './editor.js';

const run = (command: string, ...args: unknown[]) => commands.executeCommand<Outcome>(command, ...args);

async function actionsAt(document: TextDocument, word: string): Promise<CodeAction[]> {
  const position = document.positionAt(document.getText().lastIndexOf(word));
  const range = new Range(position, position);
  return commands.executeCommand<CodeAction[]>(
    'vscode.executeCodeActionProvider',
    document.uri,
    range,
    'refactor.rewrite.misnomer',
  );
}

export function describeCommands(): void {
  describe('Other attacks', () => {
    it('keeps to the kinds, the number of edits and the method that are asked for', async () => {
      await openFile('edits.py', PYTHON);
      const { edits, method } = resultOf(
        await run(COMMANDS.findEdits, { kinds: ['insert-dead-code'], k: 1, method: 'ao' }),
      );
      assert.deepEqual([edits.map(({ kind }) => kind), method], [['insert-dead-code'], 'ao']);
    });

    it('aims at a target, and refuses one that the model cannot say', async () => {
      const document = await openFile('target.py', PYTHON);
      await configure('maxEdits', 1);
      const { before, after, flipped } = resultOf(await run(COMMANDS.makeModelSay, 'deleteFile'));
      assert.ok(after.loss < before.loss);
      assert.equal(flipped, after.prediction === 'delete file');
      await show(document);
      assertRefused(await run(COMMANDS.makeModelSay, 'a a'), /cannot say "a a"/);
    });

    it('attacks one variable alone from its code action', async () => {
      const [action] = await actionsAt(await openFile('action.py', PYTHON), 'word');
      assert.match(action!.title, /“word”/);
      const { edits } = resultOf(await click(action!.command!));
      assert.deepEqual(
        edits.map(({ from }) => from),
        ['word'],
      );
    });

    it('audits an untitled document, and names a file with no function', async () => {
      const document = await show(await workspace.openTextDocument({ language: 'python', content: PYTHON }));
      assert.deepEqual(await run(COMMANDS.audit, document.uri), { status: 'done' });
      await openFile('plain.py', 'value = 1\n', 'value');
      assertRefused(await run(COMMANDS.audit, inWorkspace('plain.py')), /^plain\.py: no functions found/);
      await run(COMMANDS.closeAudit);
    });
  });
}
