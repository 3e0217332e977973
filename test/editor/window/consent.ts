import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { assetPath } from '../../../src/assets.js';
import type { CodeServer } from '../harness/code-server.js';
import { type ModelServer, startModelServer } from '../harness/model-server.js';
import { until } from '../harness/waiting.js';
import { picturingFailures } from './screenshots.js';
import { Workbench } from './workbench.js';

const KEY = 'test-key-5f2a9c41';

export function describeConsent(server: CodeServer): void {
  describe('A model that the workspace’s settings name', () => {
    const { scratch } = server;
    const command = (record: string) =>
      `cmd:node ${assetPath('test/support/model-command.mjs')} scores ${record}`;
    const hasRun = (record: string) => existsSync(join(scratch.workspace, record));
    const dialog = () => window.page.locator('.monaco-dialog-box');
    const reply = (button: string) => dialog().getByRole('button', { name: button }).click();
    let window: Workbench;
    let endpoint: ModelServer;

    async function use(model: string, shownAs: string): Promise<void> {
      await scratch.setWorkspaceSettings({ 'misnomer.model': model });
      await untilInForce(shownAs);
    }

    const untilInForce = (shownAs: string) =>
      until('the setting is in force', async () =>
        (await window.status.getAttribute('aria-label'))!.includes(shownAs),
      );

    const ask = () => window.clickLens('Ask ');

    /** A window reads the user's settings file only as it opens. */
    async function reopenWith(userSettings: object, shownAs: string): Promise<void> {
      await window.page.close();
      await scratch.setUserSettings(userSettings);
      window = await Workbench.open(server);
      await untilInForce(shownAs);
    }

    async function decline(question: string): Promise<void> {
      await window.findRenameAt('exists');
      await dialog().getByText(question).waitFor();
      await reply('Cancel');
    }

    async function keySentBy(action: () => Promise<void>): Promise<string | undefined> {
      const before = endpoint.received.length;
      await action();
      await until('a request arrives', () => endpoint.received.length > before);
      await window.lenses.getByText('Find edits').first().waitFor();
      return endpoint.received.at(-1)!.authorization;
    }

    before(async () => {
      endpoint = await startModelServer();
      await scratch.resetSettings();
      await scratch.setWorkspaceSettings({ 'misnomer.model': command('first.jsonl') });
      window = await Workbench.open(server);
    });
    picturingFailures(() => window);
    after(async () => {
      endpoint.close();
      await window.page.close();
      await scratch.resetSettings();
    });

    it('starts no command without consent', async () => {
      await ask();
      await dialog().getByText(command('first.jsonl')).waitFor();
      await reply('Cancel');
      await window.findRenameAt('exists');
      await dialog().waitFor();
      assert.ok(!hasRun('first.jsonl'));
    });

    it('asks only once', async () => {
      await reply('Allow in This Workspace');
      await window.panel.getByText(/first\.jsonl · black-box search/).waitFor();
      await window.goTo('exists');
      await ask();
      await window.lenses.getByText('“safe” 88%').waitFor();
    });

    it('asks again for another value', async () => {
      await use(command('second.jsonl'), 'second.jsonl');
      await window.findRenameAt('exists');
      await dialog().getByText('second.jsonl').waitFor();
      await reply('Cancel');
      assert.ok(!hasRun('second.jsonl'));
    });

    it('sends a stored key to its own address only, and logs it nowhere', async () => {
      const [own, other] = [
        `${endpoint.origin}/own/chat/completions`,
        `${endpoint.origin}/other/chat/completions`,
      ];
      const allow = async () => {
        const path = /\/(own|other)\//.exec((await window.status.getAttribute('aria-label'))!)![0];
        await window.lenses.locator(`[title*="does not run"][title*="${path}"]`).first().waitFor();
        await ask();
        await dialog().getByText('Send your code to this address?').waitFor();
        await reply('Allow in This Workspace');
      };
      await use(other, '/other/');
      await window.runCommand('Misnomer: Set API Key…');
      await window.answer('(1/2)', own);
      await window.answer('(2/2)', KEY);
      await window.notification('Stored the key').waitFor();
      assert.equal(endpoint.received.length, 0);
      assert.equal(await keySentBy(allow), undefined);

      await use(`${own}#labels=safe,risky`, '/own/');
      assert.equal(await keySentBy(allow), `Bearer ${KEY}`);

      await window.runCommand('Misnomer: Clear API Key…');
      await window.answer('Clear API Key');
      await window.notification('Cleared the key').waitFor();
      assert.equal(await keySentBy(ask), undefined);
      assert.ok(!(await scratch.extensionLog()).includes(KEY));
    });

    it('asks before a download, and before its prompt goes to the user’s own URL', async () => {
      await scratch.setWorkspaceSettings({ 'misnomer.prompt': 'Theirs: {code}' });
      await reopenWith({ 'misnomer.model': `${endpoint.origin}/mine/chat/completions` }, '/mine/');
      await decline('Theirs: {code}');
      await use('hf:some/model', 'hf:some');
      await decline('Download this model?');
    });

    it('asks even before the user’s own command runs in this folder', async () => {
      await scratch.setWorkspaceSettings({});
      await reopenWith(
        { 'misnomer.model': command('third.jsonl'), 'misnomer.labels': ['left', 'over'] },
        'third.jsonl',
      );
      await decline('Run this command');
      assert.ok(!hasRun('third.jsonl'));
    });

    it('offers to clear the labels for a new model, and does not remember a credential', async () => {
      await window.runCommand('Misnomer: Select Model…');
      await window.answer('Select Model', 'URL or chat');
      await window.page.getByText('For chat:').waitFor();
      await window.answer('Select Model', `${endpoint.origin}/typed/chat/completions?api_key=${KEY}`);
      await window.answer('a prompt or labels');
      await untilInForce('/typed/');
      const settings = join(scratch.userData, 'User/settings.json');
      await until('the labels are gone', () => !readFileSync(settings, 'utf8').includes('misnomer.labels'));

      await window.runCommand('Misnomer: Select Model…');
      await window.answer('Select Model', 'summarizer');
      await untilInForce('summarizer');
      await window.runCommand('Misnomer: Select Model…');
      const list = window.page.locator('.quick-input-list');
      await list.getByText('Hugging Face model').waitFor();
      assert.doesNotMatch(await list.innerText(), /typed/);
      await window.page.keyboard.press('Escape');
    });

    it('states an audit’s cost first, and opens a row with no new attack', async () => {
      await use(`${endpoint.origin}/paid/chat/completions#labels=safe,risky`, '/paid/');
      const before = endpoint.received.length;
      await window.runCommand('Misnomer: Audit File or Folder');
      await window.answer('Audit File or Folder', 'This file');
      await reply('Allow in This Workspace');
      await dialog().getByText('Up to 500 functions').waitFor();
      assert.equal(endpoint.received.length, before);
      await reply('Audit');
      await window.row('Summary').waitFor();
      const attacks = async () => (await scratch.extensionLog()).split(' queries').length;
      const earlier = await attacks();
      await window.row(/^count_words/).click();
      await window.diff.locator('.line-insert').first().waitFor();
      assert.equal(await attacks(), earlier);
    });
  });
}
