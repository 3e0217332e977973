import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { CodeServer } from '../harness/code-server.js';
import { until } from '../harness/waiting.js';
import { InspectorPanel } from './inspector-panel.js';
import { picturingFailures } from './screenshots.js';

const MARKUP = '<b>risky</b>';

export function describeRemoteModel(server: CodeServer): void {
  describe('The inspector, with a remote model', () => {
    let inspector: InspectorPanel;
    const asked: string[] = [];
    const model = createServer((request, response) => {
      void json(request).then((body) => {
        const { id, programs } = body as { id: number; programs: { source: string }[] };
        const results = programs.map(({ source }) => {
          asked.push(source);
          const safe = source.includes('counts') ? 0.9 : 0.2;
          return { scores: { safe, [MARKUP]: 1 - safe } };
        });
        response.end(JSON.stringify({ id, results }));
      });
    });

    before(async () => {
      await once(model.listen(0, '127.0.0.1'), 'listening');
      const { port } = model.address() as AddressInfo;
      inspector = await InspectorPanel.onSample(server, { 'misnomer.model': `http://127.0.0.1:${port}` });
    });
    picturingFailures(() => inspector.window);
    after(async () => {
      model.close().closeAllConnections();
      await inspector.close();
    });

    it('shows its scores as text, and spends no query unasked', async () => {
      const { window } = inspector;
      await inspector.button(/^Map the loss/).waitFor();
      const spent = asked.length;
      assert.deepEqual(await window.panel.locator('.answer').allInnerTexts(), [
        'safe',
        MARKUP,
        MARKUP,
        'safe',
      ]);
      assert.equal(await window.panel.getByRole('tab', { name: 'Landscape' }).count(), 0);

      await inspector.open('Searches');
      await inspector.button(/^Run \(up to/).waitFor();
      await inspector.open('Dependences');
      await inspector.button(/^Try the swaps/).waitFor();
      await inspector.word.clear();
      await inspector.word.pressSequentially('lemur');
      await inspector.word.press('Enter');
      await inspector.untilDiffShows('lemur');
      assert.equal(asked.length, spent + 1);
    });

    it('maps the loss by site and word when asked, and makes the edit of a cell', async () => {
      await inspector.open('Loss map');
      await inspector.button(/^Map the loss/).click();
      await inspector.button(/^seen, line 3 → value: loss 0\.11$/).click();
      await inspector.text('The model keeps its answer').waitFor();
      await inspector.button(/^counts, line 2 → value: loss 1\.61, the answer changes$/).press('Enter');
      await until('the answer changes', async () => (await inspector.after.innerText()) === MARKUP);
      assert.deepEqual(inspector.complaints, []);
    });
  });
}
