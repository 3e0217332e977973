import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import type { MessageConnection } from 'vscode-jsonrpc/node';
import { assetPath } from '../../src/assets.js';
import { recall, runAudit } from '../../src/child/audit-job.js';
import { ModelShelf } from '../../src/child/model-shelf.js';
import { inEditorTerms, SET_KEY } from '../../src/extension/wording.js';
import type { AttackSettings, ModelChoice } from '../../src/protocol/engine.js';
import type { AuditedFunction } from '../../src/protocol/surveys.js';
import { WORD_COUNTER } from '../support/samples.js';
import { scratchFolder } from '../support/scratch-folder.js';
import { untilProcessEnds } from '../editor/harness/waiting.js';

const never = new AbortController().signal;
const editor = { sendRequest: () => null, sendNotification: () => undefined };

/** A shelf with one command model open for each name. */
async function shelfOf(...names: string[]) {
  const cwd = await scratchFolder({});
  const shelf = new ModelShelf(editor as unknown as MessageConnection);
  onTestFinished(async () => {
    await shelf.releaseCommands({ name: 'none', device: 'cpu' });
  });
  const open = [];
  for (const name of names) {
    const command = `cmd:node "${assetPath('test/support/model-command.mjs')}" scores ${name}`;
    const choice: ModelChoice = { name: command, device: 'cpu', cwd };
    await shelf.check(choice, never);
    const [started] = (await readFile(join(cwd, name), 'utf8')).split('\n');
    open.push({ choice, pid: (JSON.parse(started!) as { pids: number[] }).pids[0]! });
  }
  return { shelf, open };
}

it('keeps the model in force open after a comparison, and closes the oldest other', async () => {
  const { shelf, open } = await shelfOf('in-force', 'second', 'third');
  await shelf.favour(open[0]!.choice);
  shelf.trim();
  await untilProcessEnds(open[1]!.pid);
  expect(process.kill(open[0]!.pid, 0)).toBe(true);
});

it('ends a command’s process when another model is chosen', async () => {
  const { shelf, open } = await shelfOf('old', 'chosen');
  await shelf.releaseCommands(open[1]!.choice);
  await untilProcessEnds(open[0]!.pid);
  expect(process.kill(open[1]!.pid, 0)).toBe(true);
});

it('recalls an audit’s edits only for the very text that they were proved in', async () => {
  const folder = await scratchFolder({ 'a.py': `\ufeff${WORD_COUNTER.text}` });
  const model: ModelChoice = { name: 'summarizer', device: 'cpu' };
  const settings: AttackSettings = { kinds: ['rename-local'], k: 1, allowUnproven: false };
  const results: AuditedFunction[] = [];
  await runAudit({ paths: [folder], model, limit: 1, ...settings }, { threads: 1 }, never, (news) => {
    if ('result' in news) results.push(news.result);
  });
  const audited = results[0]!;
  const recallIn = (text: string) =>
    recall({ file: { path: 'a.py', text }, selector: {}, model, audited, ...settings });
  expect((await recallIn(WORD_COUNTER.text))!.result.source).toContain(audited.edited);
  expect(await recallIn(`${WORD_COUNTER.text}\nlook = locals\n`)).toBeNull();
});

it.each([
  ['the key was refused (see --api-key-env)', `the key was refused (see ${SET_KEY})`],
  ['no line on stdout within 60 s (see --request-timeout)', 'no line on stdout within 60 s'],
])('words “%s” without the command line’s options', (message, worded) => {
  expect(inEditorTerms(message)).toBe(worded);
});
