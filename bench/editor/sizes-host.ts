// The half of `--sizes` that runs in the extension host. It uses only commands, so it can time any release.
import { readFileSync, writeFileSync } from 'node:fs';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  commands,
  Position,
  Range,
  type TextDocument,
  TextEditorRevealType,
  Uri,
  window,
  workspace,
} from 'vscode';
import { COMMANDS } from '../../src/extension/commands.js';
import type { Outcome } from '../../src/extension/outcome.js';
import { until } from '../../test/editor/harness/waiting.js';
import {
  apply,
  configure,
  findRename,
  heatAt,
  insert,
  inWorkspace,
  lensesOf,
  resultOf,
  show,
  stop,
  VERDICT,
} from '../../test/editor/host/editor.js';
import { FILES, PATIENCE_MS, type SizeFigures, type SizePlan } from './plan.js';

/** For the editor to colour a text that has just come into view. */
const SETTLING_MS = 400;

export async function run(): Promise<void> {
  const plan = JSON.parse(readFileSync(inWorkspace(FILES.plan).fsPath, 'utf8')) as SizePlan;
  await configure('auditLimit', 10);
  await showGlances(false);
  // The editor's own start-up must be over.
  await sleep(3000);
  const figures: SizeFigures[] = [];
  for (const file of plan.files) {
    const subject = new Subject(await workspace.openTextDocument(inWorkspace(file)), plan);
    await subject.aim();
    const delays = monitorEventLoopDelay({ resolution: 1 });
    delays.enable();
    const times = { ...(await subject.timeAttacks()), ...(await subject.timeGlances()) };
    const audit = await timeAudit(Uri.joinPath(subject.document.uri, '..'));
    figures.push({ ...times, audit, stall: delays.max / 1e6 });
    delays.disable();
    await commands.executeCommand('workbench.action.closeAllEditors');
  }
  writeFileSync(inWorkspace(FILES.figures).fsPath, JSON.stringify(figures));
}

class Subject {
  private readonly heading: string;
  private readonly line: number;

  constructor(
    readonly document: TextDocument,
    private readonly plan: SizePlan,
  ) {
    this.heading = `def ${plan.subject}(`;
    this.line = document.positionAt(document.getText().indexOf(this.heading)).line;
  }

  /** Shows the function as it is on the disk, with the cursor in it. */
  async aim(): Promise<void> {
    await show(this.document, this.heading);
    if (this.document.isDirty) await commands.executeCommand('workbench.action.files.revert');
    await show(this.document, this.heading);
    window.activeTextEditor!.revealRange(new Range(this.line, 0, this.line, 0), TextEditorRevealType.AtTop);
    await sleep(SETTLING_MS);
  }

  async timeAttacks(): Promise<SizeFigures> {
    await commands.executeCommand(COMMANDS.reloadModel);
    const [coldDiff, coldLandscape, coldApply] = await this.timeAttack();
    const [warmDiff, warmLandscape, warmApply] = await this.timeAttack();
    return { coldDiff, coldLandscape, coldApply, warmDiff, warmLandscape, warmApply };
  }

  async timeGlances(): Promise<SizeFigures> {
    await commands.executeCommand(COMMANDS.reloadModel);
    await showGlances(true);
    const [coldLens, coldHeat] = await this.timeGlance();
    const figures: SizeFigures = { coldLens, coldHeat };
    if (coldLens !== undefined) {
      await insert(this.document, this.line + 1, '    typed = 0\n');
      [figures.warmLens, figures.warmHeat] = await this.timeGlance();
      await insert(this.document, this.line + 1, '    unclosed = len(\n');
      figures.halfTyped = await timeUntil(performance.now(), () => this.hasLens(/syntax error/));
    }
    await showGlances(false);
    await this.aim();
    return figures;
  }

  private async timeAttack(): Promise<number[]> {
    const start = performance.now();
    resultOf(await findRename());
    const diff = performance.now() - start;
    await fetch(this.plan.landscapeUrl);
    const landscape = performance.now() - start;
    await stop();
    await sleep(SETTLING_MS);
    const applying = performance.now();
    const outcome = await apply();
    const applied = performance.now() - applying;
    if (outcome.status !== 'applied') throw new Error(JSON.stringify(outcome));
    await this.aim();
    return [diff, landscape, applied];
  }

  /** Until the lens has its verdict, and until the first parameter has its heat. */
  private async timeGlance(): Promise<(number | undefined)[]> {
    const start = performance.now();
    const parameter = new Position(this.line, this.heading.length);
    const lens = await timeUntil(start, () => this.hasLens(VERDICT));
    return [lens, await timeUntil(start, async () => (await heatAt(this.document, parameter)) !== '')];
  }

  private async hasLens(title: RegExp): Promise<boolean> {
    const lenses = await lensesOf(this.document);
    return lenses.some(({ range, command }) => range.start.line === this.line && title.test(command!.title));
  }
}

async function timeUntil(start: number, holds: () => Promise<boolean>): Promise<number | undefined> {
  const isLate = () => performance.now() - start > PATIENCE_MS;
  await until('it is done', async () => isLate() || holds());
  return isLate() ? undefined : performance.now() - start;
}

async function timeAudit(folder: Uri): Promise<number | undefined> {
  const start = performance.now();
  const timer = setTimeout(() => void stop(), PATIENCE_MS);
  const outcome = await commands.executeCommand<Outcome>(COMMANDS.audit, folder);
  const time = performance.now() - start;
  clearTimeout(timer);
  await commands.executeCommand(COMMANDS.closeAudit);
  await commands.executeCommand('workbench.action.closePanel');
  if (time > PATIENCE_MS) return undefined;
  if (outcome.status !== 'done') throw new Error(JSON.stringify(outcome));
  return time;
}

async function showGlances(isOn: boolean): Promise<void> {
  await Promise.all([configure('lenses', isOn), configure('heatMap', isOn)]);
}
