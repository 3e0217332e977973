import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { commands, workspace } from 'vscode';
import { COMMANDS } from '../../../src/extension/commands.js';
import type { Outcome } from '../../../src/extension/outcome.js';
import { type ModelServer, startModelServer } from '../harness/model-server.js';
import { until, untilProcessEnds } from '../harness/waiting.js';
import {
  assertRefused,
  click,
  configure,
  findRename,
  inWorkspace,
  lensLike,
  misnomer,
  openFile,
  PYTHON,
  resultOf,
  stop,
} from './editor.js';

/** Set when the suite is bundled. */
declare const CHECKOUT: string;

const select = (name: string) => commands.executeCommand<Outcome>(COMMANDS.selectModel, name);

/** Naming a command is consent to it. It is left with no process, and with nothing on its record. */
async function selectCommand(mode: string, record: string): Promise<void> {
  const name = `cmd:node "${join(CHECKOUT, 'test/support/model-command.mjs')}" ${mode} ${record}`;
  assert.deepEqual(await select(name), { status: 'done' });
  assert.equal(workspace.getConfiguration('misnomer').inspect('model')!.workspaceValue, name);
  await commands.executeCommand(COMMANDS.reloadModel);
  rmSync(inWorkspace(record).fsPath);
}

export function describeOwnModels(): void {
  describe('The user’s own model', () => {
    let server: ModelServer;
    beforeEach(async () => (server = await startModelServer()));
    afterEach(async () => {
      await workspace.getConfiguration('misnomer').update('model', undefined);
      server.close();
      delete process.env.HF_ENDPOINT;
    });

    it('may be a command, which a lens starts only when clicked, for one query', async () => {
      await selectCommand('scores', 'asked.jsonl');
      const document = await openFile('command.py', PYTHON);
      const ask = await lensLike(document, /Ask cmd:/);
      const record = inWorkspace('asked.jsonl').fsPath;
      assert.ok(!existsSync(record));

      await click(ask);
      await lensLike(document, /“safe” 88%/);
      const search = await lensLike(document, /Find edits/);
      assert.equal(readFileSync(record, 'utf8').match(/"source"/g)!.length, 1);
      assert.equal(resultOf(await click(search)).device, 'external');
    });

    it('is ended when an audit that waits for it is stopped', async () => {
      await selectCommand('hang', 'hung.jsonl');
      const { uri } = await openFile('hung.py', PYTHON);
      const record = inWorkspace('hung.jsonl').fsPath;
      const entries = () => (existsSync(record) ? readFileSync(record, 'utf8').trim().split('\n') : []);
      const auditing = commands.executeCommand<Outcome>(COMMANDS.audit, uri, 'confirmed');
      await until('a request goes unanswered', () => entries().length > 2);
      await stop();
      assert.match((await auditing).status, /^(done|cancelled)$/);
      for (const pid of (JSON.parse(entries()[0]!) as { pids: number[] }).pids) await untilProcessEnds(pid);
      await commands.executeCommand(COMMANDS.closeAudit);
    });

    it('is not asked again after its engine is killed', async () => {
      await selectCommand('hang', 'killed.jsonl');
      await openFile('paid.py', PYTHON);
      const record = inWorkspace('killed.jsonl').fsPath;
      const attacking = findRename();
      await until(
        'it is asked twice',
        () => existsSync(record) && readFileSync(record, 'utf8').split('programs').length > 2,
      );
      process.kill(misnomer().exports.enginePid()!, 'SIGKILL');
      assertRefused(await attacking, /asked again only by you/);
      assert.equal(readFileSync(record, 'utf8').match(/pids/g)!.length, 1);
    });

    it('names the settings that it cannot take', async () => {
      await configure('model', `${server.origin}/plain`);
      await configure('labels', ['a', 'b']);
      await openFile('labels.py', PYTHON);
      assertRefused(await findRename(), /misnomer\.prompt and misnomer\.labels are for a chat endpoint/);
    });

    it('may be a chat endpoint, with a prompt and labels', async () => {
      await configure('model', `${server.origin}/v1/chat/completions#model=tiny`);
      await configure('prompt', 'Judge this: {code}');
      await configure('labels', ['safe', 'risky']);
      await lensLike(await openFile('chat.py', PYTHON), /Ask 127\.0\.0\.1/);
      assert.equal(server.received.length, 0);

      const { before, after } = resultOf(await findRename());
      assert.deepEqual([before.prediction, after.prediction], ['safe', 'risky']);
      assert.match(server.received[0]!.body, /"tiny"/);
      assert.match(server.received[0]!.body, /Judge this: def count_words/);
    });

    it('may be on the hub, which lenses leave alone until asked, also through a manifest', async () => {
      process.env.HF_ENDPOINT = server.origin;
      await commands.executeCommand(COMMANDS.reloadModel);
      await workspace.fs.writeFile(
        inWorkspace('model.json'),
        Buffer.from('{"formatVersion": 1, "model": "hf:some/model"}'),
      );
      await configure('model', 'model.json');
      const document = await openFile('hub.py', PYTHON);
      await lensLike(document, /Ask model\.json/);
      await configure('model', 'hf:some/model');
      const ask = await lensLike(document, /Ask model$/);
      assert.equal(server.received.length, 0);

      assertRefused(await click(ask), /^hf:some\/model/);
      assert.match(server.received[0]!.path, /some\/model/);
    });

    it('is the bundled one while the setting is no string', async () => {
      await configure('model', 5);
      await openFile('number.py', PYTHON);
      assert.equal(resultOf(await findRename()).model, 'summarizer');
    });

    it('is not selected unless it opens', async () => {
      await openFile('select.py', PYTHON);
      assertRefused(
        await commands.executeCommand<Outcome>(COMMANDS.selectModel, 'missing'),
        /^missing: neither/,
      );
      assertRefused(await select('cmd:no-such-program'), /^cmd:no-such-program/);
      assert.equal(workspace.getConfiguration('misnomer').get('model'), 'summarizer');
    });
  });
}
