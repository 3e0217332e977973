import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  commands,
  NotebookCellData,
  NotebookCellKind,
  NotebookData,
  Range,
  type TextDocument,
  ViewColumn,
  window,
  workspace,
} from 'vscode';
import type { Outcome } from '../../../src/extension/outcome.js';
import { until, untilProcessEnds } from '../harness/waiting.js';
import {
  apply,
  assertRefused,
  click,
  configure,
  findRename,
  heatAt,
  insert,
  lensesOf,
  lensLike,
  misnomer,
  openFile,
  OTHER_LANGUAGES,
  PYTHON,
  resultOf,
  show,
  VERDICT,
} from './editor.js';

const ANSWER = /“.+” [<>]?\d+%/;

const hoverAt = (document: TextDocument, word: string) =>
  heatAt(document, document.positionAt(document.getText().lastIndexOf(word)));

const untilHot = (document: TextDocument, word: string) =>
  until(`${word} has a hover`, async () => (await hoverAt(document, word)).includes(`\`${word}\``));

export function describeGlances(): void {
  describe('Lenses and the heat map', () => {
    it('say what the attack behind the lens then finds', async () => {
      const document = await openFile('lens.py', PYTHON);
      const [verdict, answer] = [await lensLike(document, VERDICT), await lensLike(document, ANSWER)];
      const { before, after, flipped, edits } = resultOf(await click(verdict));
      assert.ok(answer.title.includes(`“${before.prediction}” ${Math.round(100 * before.confidence)}%`));
      assert.match(
        verdict.title,
        flipped ? new RegExp(`\\s${edits.length} edit.*“${after.prediction}”`) : /no flip/,
      );
    });

    for (const [name, text] of Object.entries(OTHER_LANGUAGES)) {
      it(`cover ${name}`, async () => {
        const document = await openFile(name, text);
        await lensLike(document, VERDICT);
        await untilHot(document, 'total');
      });
    }

    it('mark the right words in an untitled document with CRLF and emoji', async () => {
      const content = `# 🎭\n${PYTHON}`.replace('{}', '{"🎭": 0}').replaceAll('\n', '\r\n');
      const document = await show(await workspace.openTextDocument({ language: 'python', content }));
      await lensLike(document, VERDICT, 1);
      for (const word of ['counts', 'word', 'text']) await untilHot(document, word);
      assert.equal(await hoverAt(document, 'split'), '');
    });

    it('work in a notebook’s cell, where the edits can be applied', async () => {
      const cell = new NotebookCellData(NotebookCellKind.Code, PYTHON, 'python');
      const notebook = await workspace.openNotebookDocument('jupyter-notebook', new NotebookData([cell]));
      await window.showNotebookDocument(notebook);
      const { document } = notebook.cellAt(0);
      await untilHot(document, 'counts');
      const { source } = resultOf(await click(await lensLike(document, VERDICT)));
      assert.deepEqual(await apply(), { status: 'applied' });
      assert.equal(document.getText(), source);
      await window.showNotebookDocument(notebook);
      await commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
    });

    it('leave a function alone until it is in view', async () => {
      const document = await openFile(
        'far.py',
        `${PYTHON}${'\n'.repeat(200)}${PYTHON.replaceAll('counts', 'tally')}`,
      );
      await untilHot(document, 'counts');
      const far = (await lensesOf(document)).filter(({ range }) => range.start.line === 205);
      assert.deepEqual(
        far.map(({ command }) => command!.title),
        ['$(tag)\u00a0…'],
      );
      window.activeTextEditor!.revealRange(new Range(205, 0, 210, 0));
      await lensLike(document, VERDICT, 205);
    });

    it('follow typing: a function that moved keeps its lens, and one that changed gets a new one', async () => {
      const document = await openFile('typing.py', PYTHON);
      const { title } = await lensLike(document, VERDICT);
      await insert(document, 0, '# moved\n');
      assert.ok(
        (await lensesOf(document)).some(
          ({ command, range }) => command!.title === title && range.start.line === 1,
        ),
      );

      await insert(document, 2, '    fresh = + * $\n');
      await lensLike(document, /syntax error at line 3/);
      await commands.executeCommand('undo');
      await insert(document, 2, '    fresh = len(text)\n');
      await untilHot(document, 'fresh');
    });

    it('fill in one document while another is typed in without a pause', async () => {
      const busy = await openFile('busy.py', PYTHON);
      await window.showTextDocument(busy, ViewColumn.Two);
      const stop = new AbortController();
      const typing = (async () => {
        while (!stop.signal.aborted) {
          await insert(busy, 0, '#');
          await sleep(50);
        }
      })();
      try {
        await untilHot(await openFile('quiet.py', PYTHON.replaceAll('counts', 'quiet')), 'quiet');
      } finally {
        stop.abort();
        await typing;
      }
    });

    it('follow a change outside the function that takes a rename away', async () => {
      const document = await openFile(
        'outside.js',
        'class Bag {\n  #items = [];\n  size(extra) { return this.#items.length + extra; }\n}\n',
      );
      await untilHot(document, 'extra');
      assert.match(await hoverAt(document, 'items'), /#items/);
      await insert(document, 3, '  run(code) { return eval(code); }\n');
      await untilHot(document, 'extra');
      assert.equal(await hoverAt(document, 'items'), '');
    });

    it('appear only in the language that the model reads', async () => {
      await configure('model', 'detector');
      await lensLike(await openFile('detected.py', PYTHON), /“(safe|vulnerable)” \d+%/);
      const document = await openFile('undetected.js', OTHER_LANGUAGES['sum.js']);
      assert.deepEqual(await lensesOf(document), []);
      assertRefused(await findRename(), /detector.*python/i);
      // A question would wait for ever.
      for (const command of ['misnomer.findAdversarialEdits', 'misnomer.makeModelSay'])
        assertRefused(await commands.executeCommand<Outcome>(command), /detector takes python/);
    });

    it('go on after their process is killed', async () => {
      const document = await openFile('killed.py', PYTHON.replaceAll('counts', 'seen'));
      await lensLike(document, ANSWER);
      const pid = misnomer().exports.enginePid()!;
      process.kill(pid, 'SIGKILL');
      await untilProcessEnds(pid);
      await insert(document, 1, '    later = 0\n');
      await untilHot(document, 'later');
    });

    it('start no process when they are off', async () => {
      await configure('lenses', false);
      await configure('heatMap', false);
      await commands.executeCommand('misnomer.reloadModel');
      const document = await openFile('off.py', PYTHON);
      assert.deepEqual(await lensesOf(document), []);
      assert.equal(await hoverAt(document, 'counts'), '');
      assert.equal(misnomer().exports.enginePid(), undefined);
    });
  });
}
