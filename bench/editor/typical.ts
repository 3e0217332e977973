// The editor's usual work, on unseen functions, beside the library.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { attack } from '../../src/attack/index.js';
import { RENAME_KINDS } from '../../src/core/kinds.js';
import { programOf } from '../../src/languages/index.js';
import { loadModel } from '../../src/models/index.js';
import type { CodeServer } from '../../test/editor/harness/code-server.js';
import { MACHINE, median, milliseconds, printHeading, printRow } from '../figures.js';
import { type Drawn, drawFunctions, shuffledFunctions } from '../functions.js';
import { FILES, type HostFigures, type Plan } from './plan.js';
import { runHalf } from './run-half.js';
import { timePainting } from './window.js';

const LONG_FILE_LINES = 5000;
/** What Find Adversarial Rename asks for by default. */
const SETTINGS = { kinds: RENAME_KINDS, k: 3 };

export async function timeTypical(server: CodeServer, count: number): Promise<void> {
  const draw = { split: 'test', language: 'python', count, ...SETTINGS } as const;
  const pool = await shuffledFunctions(draw);
  const functions = await drawFunctions(draw, pool);
  const library = await timeLibrary(functions);

  const write = (name: string, text: string) => writeFile(join(server.scratch.workspace, name), text);
  const plan: Plan = functions.map(({ fn }, i) => ({ name: `drawn${i}.py`, offset: fn.span.start + 1 }));
  for (const [i, { name }] of plan.entries()) await write(name, functions[i]!.file.text);
  await write(FILES.long, longFile(pool));
  const host = await runHalf<HostFigures>(server, 'bench/editor/typical-host.ts', plan);
  report(library, host, await timePainting(server));
}

async function timeLibrary(functions: readonly Drawn[]): Promise<number[]> {
  const model = await loadModel();
  const times: number[] = [];
  for (const { file, fn } of [functions[0]!, ...functions])
    times.push(await milliseconds(() => attack(file, model, { ...SETTINGS, offset: fn.span.start + 1 })));
  await model.close();
  return times.slice(1);
}

/** Real top-level functions, after one whose first variable the host's half knows where to find. */
function longFile(drawn: readonly Drawn[]): string {
  const lines = ['def first(text):', '    words = text.split()', '    return len(words)'];
  for (const { parsed, fn } of drawn) {
    if (lines.length >= LONG_FILE_LINES) break;
    if (!parsed.syntax.lines.indentAt(fn.span.start))
      lines.push('', '', ...programOf(parsed, fn).source.split(/\r?\n/));
  }
  return lines.join('\n');
}

function report(
  library: readonly number[],
  { lenses, idle, ...host }: HostFigures,
  [first, ...later]: Awaited<ReturnType<typeof timePainting>>,
): void {
  const row = (measure: string, time: number) => printRow([measure, Math.round(time)]);
  const ratio = median(host.warm) / median(library);
  printHeading(`In code-server and headless Chromium, on ${library.length} unseen functions (${MACHINE})`, [
    'Measure',
    'Milliseconds',
  ]);
  row('Activation', host.activation);
  row('Command to open diff, with no process yet', host.cold);
  row(`Command to open diff, warm, median (${ratio.toFixed(1)} times the library)`, median(host.warm));
  row('The library’s attack alone, median', median(library));
  row('The editor opening the same diff alone, median', median(host.bareDiff));
  row('Right-click to painted diff in the example, first', first!.diff);
  row('The same, later, median', median(later.map(({ diff }) => diff)));
  row('Right-click to first landscape, first', first!.landscape);
  row('The same, later, median', median(later.map(({ landscape }) => landscape)));
  row('5,000 lines: first answer in a lens', lenses.first);
  row('5,000 lines: every lens in view', lenses.all);
  row('5,000 lines: first heat', lenses.heat);
  row('5,000 lines: every lens, after a jump to the middle', lenses.scrolled);
  row('5,000 lines: the lens of a function just typed in', lenses.typed);
  row('Longest stall of the extension host, whoever caused it', host.longestTask);
  row(`CPU in ${idle.over / 1000} idle seconds: the engine`, idle.child);
  row(`CPU in ${idle.over / 1000} idle seconds: the whole extension host`, idle.host);
}
