import assert from 'node:assert/strict';
import type { CodeServer } from '../harness/code-server.js';
import { Workbench } from './workbench.js';

export function describeRestrictedMode(server: CodeServer): void {
  describe('In Restricted Mode', () => {
    let window: Workbench;
    afterEach(() => window.page.close());

    it('ignores the workspace’s model and runs the bundled one', async () => {
      await server.scratch.setWorkspaceSettings({ 'misnomer.model': 'workspace-model' });
      window = await Workbench.open(server);
      await window.lenses
        .getByText(/flips? it to|no flip/)
        .first()
        .waitFor();
      await window.findRenameAt('exists');
      await window.panel.getByText(/^summarizer on/).waitFor();
    });

    it('refuses a model folder that the user’s own settings name', async () => {
      await server.scratch.setUserSettings({ 'misnomer.model': 'my-model' });
      window = await Workbench.open(server);
      await window.findRenameAt('exists');
      await window.notification('my-model: only bundled models run').waitFor();
      assert.match((await window.status.getAttribute('aria-label'))!, /only bundled models run/);
      assert.equal(await window.lenses.count(), 0);

      await window.status.click();
      await window.page.getByPlaceholder('Trust this workspace').waitFor();
      const offered = await window.page.locator('.quick-input-list').getByRole('option').allInnerTexts();
      assert.ok(offered.length > 0 && offered.every((text) => text.includes('bundled')), offered.join());
    });
  });
}
