import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { CodeServer } from '../harness/code-server.js';
import { until } from '../harness/waiting.js';
import type { InspectorPanel } from './inspector-panel.js';

const MARKUP = '<b>risky</b>';

/** Goes on in the window of the inspector's story, with a model behind a URL. */
export function describeRemoteModel(server: CodeServer, inspectorOf: () => InspectorPanel): void {
  describe('with a remote model', () => {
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
    after(() => model.close().closeAllConnections());

    it('shows its scores as text, and spends no query unasked', async () => {
      const inspector = inspectorOf();
      const { window } = inspector;
      await once(model.listen(0, '127.0.0.1'), 'listening');
      const url = `http://127.0.0.1:${(model.address() as AddressInfo).port}`;
      await server.scratch.setUserSettings({
        'misnomer.model': url,
        'misnomer.lenses': false,
        'misnomer.heatMap': false,
      });
      await window.status.getByText('127.0.0.1').waitFor();
      await window.findRenameAt('notify');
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
      const inspector = inspectorOf();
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
