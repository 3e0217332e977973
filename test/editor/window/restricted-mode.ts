import type { CodeServer } from '../harness/code-server.js';
import { Workbench } from './workbench.js';

export function describeRestrictedMode(server: CodeServer): void {
  describe('In Restricted Mode', () => {
    let window: Workbench;
    afterEach(() => window.page.close());

    it('ignores the workspace’s model and runs the bundled one', async () => {
      await server.scratch.setWorkspaceSettings({ 'misnomer.model': 'workspace-model' });
      window = await Workbench.open(server);
      await window.findRenameAt('exists');
      await window.panel.getByText(/^summarizer on/).waitFor();
    });

    it('refuses a model folder that the user’s own settings name', async () => {
      await server.scratch.setUserSettings({ 'misnomer.model': 'my-model' });
      window = await Workbench.open(server);
      await window.findRenameAt('exists');
      await window.notification('my-model: only bundled models run').waitFor();
    });
  });
}
