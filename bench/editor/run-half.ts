import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import type { CodeServer } from '../../test/editor/harness/code-server.js';
import { runInHost } from '../../test/editor/harness/run-in-host.js';
import { FILES } from './plan.js';

/** Leaves a plan for the half of a benchmark that runs in the extension host, and collects its figures. */
export async function runHalf<Figures>(
  server: CodeServer,
  entry: string,
  plan: object,
  page?: Page,
): Promise<Figures> {
  const { workspace } = server.scratch;
  await writeFile(join(workspace, FILES.plan), JSON.stringify(plan));
  if (await runInHost(server, entry, { page })) throw new Error('The extension host’s half failed');
  return JSON.parse(await readFile(join(workspace, FILES.figures), 'utf8')) as Figures;
}
