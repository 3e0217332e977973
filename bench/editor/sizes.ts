// Each action of the editor, cold and warm, on inputs of growing size.
import { once } from 'node:events';
import { cp } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import type { Page } from 'playwright-core';
import type { CodeServer } from '../../test/editor/harness/code-server.js';
import { until } from '../../test/editor/harness/waiting.js';
import { panelOf } from '../../test/editor/window/workbench.js';
import { MACHINE, printHeading, printRow } from '../figures.js';
import { timingInputs } from '../timings/inputs.js';
import { runHalf } from './run-half.js';
import { PATIENCE_MS, SIZE_MEASURES, type SizeFigures, type SizePlan } from './plan.js';

export async function timeSizes(server: CodeServer, wanted: RegExp): Promise<void> {
  const inputs = (await timingInputs()).filter(
    ({ name, size }) => size !== 'repository' && wanted.test(name),
  );
  const files = inputs.map(({ path }) => `${basename(path, '.py')}/${basename(path)}`);
  for (const [i, { path }] of inputs.entries()) await cp(path, join(server.scratch.workspace, files[i]!));

  const page = await server.newPage();
  // The extension host cannot see the inspector, so it asks here, and is answered once a landscape is drawn.
  const eyes = createServer((_request, response) => {
    void untilNewLandscape(page).then(
      () => response.end(),
      () => response.destroy(),
    );
  });
  await once(eyes.listen(0, '127.0.0.1'), 'listening');
  const plan: SizePlan = {
    files,
    subject: inputs[0]!.function!,
    landscapeUrl: `http://127.0.0.1:${(eyes.address() as AddressInfo).port}`,
  };
  const figures = await runHalf<SizeFigures[]>(server, 'bench/editor/sizes-host.ts', plan, page).finally(() =>
    eyes.close().closeAllConnections(),
  );

  printHeading(`Milliseconds in code-server and headless Chromium (${MACHINE})`, [
    'Measure',
    ...inputs.map(({ name }) => name),
  ]);
  const cell = (time?: number) => (time === undefined ? `not in ${PATIENCE_MS / 1000} s` : Math.round(time));
  for (const [measure, title] of Object.entries(SIZE_MEASURES))
    printRow([title, ...figures.map((each) => cell(each[measure as keyof SizeFigures]))]);
}

/** Each finding has a page of its own, which is marked once it has been timed. */
async function untilNewLandscape(page: Page): Promise<void> {
  const drawn = panelOf(page).locator('main:not([data-timed]):has([aria-label^="Raw loss, from"])');
  await until('a landscape is drawn', async () => (await drawn.count().catch(() => 0)) > 0);
  await drawn.evaluate((main) => main.setAttribute('data-timed', ''));
}
