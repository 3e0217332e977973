// The half of the benchmark that the editor loads into its extension host.
import { readFileSync, writeFileSync } from 'node:fs';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  commands,
  Position,
  Range,
  Selection,
  type TextDocument,
  Uri,
  ViewColumn,
  window,
  workspace,
} from 'vscode';
import { COMMANDS } from '../../src/extension/commands.js';
import { until } from '../../test/editor/harness/waiting.js';
import {
  configure,
  findRename,
  heatAt,
  insert,
  inWorkspace,
  lensesOf,
  misnomer,
  resultOf,
} from '../../test/editor/host/editor.js';
import { milliseconds } from '../figures.js';
import { FILES, type HostFigures, type Plan } from './plan.js';

const IDLE_MS = 5000;
/** From opening a file to choosing from its menu. Lenses are at work meanwhile, as they are by default. */
const AIMING_MS = 400;

export async function run(): Promise<void> {
  const plan = JSON.parse(readFileSync(inWorkspace(FILES.plan).fsPath, 'utf8')) as Plan;
  // The editor's own start-up must be over.
  await sleep(3000);
  const activation = await milliseconds(async () => misnomer().activate());
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();

  await configure('lenses', false);
  await configure('heatMap', false);
  const cold = (await timeAttack(plan[0]!)).time;
  await configure('lenses', undefined);
  await configure('heatMap', undefined);
  const attacks = [];
  for (const each of plan) attacks.push(await timeAttack(each));
  await commands.executeCommand('workbench.action.closeAllEditors');
  const lenses = await timeLenses();
  delays.disable();

  const idle = await timeIdling();
  const bareDiff = await timeBareDiffs(attacks);
  const warm = attacks.map(({ time }) => time);
  const figures: HostFigures = {
    activation,
    cold,
    warm,
    bareDiff,
    lenses,
    longestTask: delays.max / 1e6,
    idle,
  };
  writeFileSync(inWorkspace(FILES.figures).fsPath, JSON.stringify(figures));
}

async function timeAttack({ name, offset }: Plan[number]) {
  await commands.executeCommand(COMMANDS.stop);
  const editor = await window.showTextDocument(inWorkspace(name), { viewColumn: ViewColumn.One });
  const cursor = editor.document.positionAt(offset);
  editor.selection = new Selection(cursor, cursor);
  editor.revealRange(editor.selection);
  await sleep(AIMING_MS);
  const start = performance.now();
  const { source } = resultOf(await findRename());
  return { time: performance.now() - start, texts: [editor.document.getText(), source] };
}

async function timeBareDiffs(attacks: readonly { texts: string[] }[]): Promise<number[]> {
  const texts = attacks.flatMap((attack) => attack.texts);
  workspace.registerTextDocumentContentProvider('bench', {
    provideTextDocumentContent: ({ query }) => texts[Number(query)],
  });
  const times: number[] = [];
  for (let i = 0; i < texts.length; i += 2) {
    const sides = [i, i + 1].map((index) => Uri.parse(`bench:/text.py?${index}`));
    times.push(
      await milliseconds(async () =>
        commands.executeCommand('vscode.diff', ...sides, 'diff', { preview: false }),
      ),
    );
    await commands.executeCommand('workbench.action.closeActiveEditor');
  }
  return times;
}

async function timeLenses(): Promise<HostFigures['lenses']> {
  const document = await workspace.openTextDocument(inWorkspace(FILES.long));
  const editor = await window.showTextDocument(document, ViewColumn.One);
  let start = performance.now();
  const when = async (what: string, holds: (titles: string[]) => boolean | Promise<boolean>) => {
    await until(what, async () => holds(await titlesInView(document)));
    return performance.now() - start;
  };
  const areDone = (titles: string[]) => titles.length > 0 && !titles.some((title) => title.endsWith('…'));

  const first = await when('a lens has an answer', (titles) => titles.some((title) => title.includes('%')));
  const all = await when('every lens is done', areDone);
  const heat = await when(
    'the first variable is marked',
    async () => (await heatAt(document, new Position(1, 5))) !== '',
  );

  const text = document.getText();
  const middle = document.positionAt(text.indexOf('\ndef ', text.length / 2) + 1);
  start = performance.now();
  editor.revealRange(new Range(middle, middle));
  const scrolled = await when(
    'the middle is done',
    (titles) => editor.visibleRanges[0]!.start.line > 0 && areDone(titles),
  );

  editor.revealRange(new Range(0, 0, 0, 0));
  await until('the top is in view', () => editor.visibleRanges[0]!.start.line === 0);
  start = performance.now();
  await insert(document, 1, '    typed = 0\n');
  return { first, all, heat, scrolled, typed: await when('the changed function is done', areDone) };
}

async function titlesInView(document: TextDocument): Promise<string[]> {
  const lenses = await lensesOf(document);
  const [view] = window.activeTextEditor!.visibleRanges;
  return lenses.filter(({ range }) => view!.contains(range)).map(({ command }) => command!.title);
}

/** The child's time comes from Linux's /proc, in ticks of 10 ms. */
async function timeIdling(): Promise<HostFigures['idle']> {
  const childTime = () => {
    const fields = readFileSync(`/proc/${misnomer().exports.enginePid()!}/stat`, 'utf8')
      .split(') ')[1]!
      .split(' ');
    return 10 * (Number(fields[11]) + Number(fields[12]));
  };
  // The heat map may still be filling in.
  await sleep(IDLE_MS);
  const [host, child] = [process.cpuUsage(), childTime()];
  await sleep(IDLE_MS);
  const { user, system } = process.cpuUsage(host);
  return { over: IDLE_MS, host: (user + system) / 1000, child: childTime() - child };
}
