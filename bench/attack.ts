// `npm run bench`: the editor's attack on 200 unseen Python functions, in the real child process and in the library.
import { fork } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createMessageConnection, IPCMessageReader, IPCMessageWriter } from 'vscode-jsonrpc/node';
import { assetPath } from '../src/assets.js';
import { RENAME_KINDS } from '../src/core/kinds.js';
import { programOf } from '../src/languages/index.js';
import { loadModel } from '../src/models/index.js';
import { ATTACK } from '../src/protocol/engine.js';
import { LANDSCAPE } from '../src/protocol/inspection.js';
import { measureMethod, printMethodHeading } from './compare-methods.js';
import { MACHINE, median, milliseconds, printHeading, printRow, quantile } from './figures.js';
import { drawFunctions, type Drawn } from './functions.js';

const kinds = [...RENAME_KINDS];
/** The editor's default. */
const k = 3;

const model = await loadModel('summarizer', { device: 'cpu' });
await model.warmUp();
const functions = await drawFunctions({ split: 'test', language: 'python', count: 200, kinds });

printMethodHeading(`Renames on ${functions.length} unseen functions (${MACHINE})`);
for (const method of ['auto', 'ao-rs'] as const)
  await measureMethod(method, model, functions, { method, kinds });
await measureMethod('auto', model, functions, { kinds, k });

const forward: number[] = [];
for (const { parsed, fn } of functions) {
  const program = programOf(parsed, fn);
  const { prediction } = (await model.predict([program]))[0]!;
  forward.push(await milliseconds(() => model.score([{ ...program }], prediction)));
}

const child = fork(assetPath('dist', 'child.js'), { execArgv: [] });
const connection = createMessageConnection(new IPCMessageReader(child), new IPCMessageWriter(child));
connection.listen();
const subjectOf = ({ file, fn }: Drawn) => ({
  file,
  selector: { line: fn.line, offset: fn.span.start },
  model: { name: 'summarizer', device: 'cpu' as const },
  progressToken: 0,
});
const timeAttack = (drawn: Drawn) =>
  milliseconds(() =>
    connection.sendRequest(ATTACK.request, { ...subjectOf(drawn), kinds, k, allowUnproven: false }),
  );

const cold = await timeAttack(functions[0]!);
const warm: number[] = [];
for (const drawn of functions) warm.push(await timeAttack(drawn));
// The longest function makes the largest batches.
const longest = functions.reduce((a, b) =>
  b.fn.span.end - b.fn.span.start > a.fn.span.end - a.fn.span.start ? b : a,
);
await connection.sendRequest(LANDSCAPE.request, subjectOf(longest));
const status = process.platform === 'linux' ? readFileSync(`/proc/${child.pid!}/status`, 'utf8') : '';
const peakKilobytes = /VmHWM:\s*(\d+)/.exec(status)?.[1];
child.disconnect();

printHeading(`Through the editor's child process, with whole files, at k=${k}`, ['Measure', 'Value']);
printRow(['One forward pass, median', `${median(forward).toFixed(2)} ms`]);
printRow(['First attack, with start-up', `${cold.toFixed(0)} ms`]);
printRow([
  'Warm attack, median',
  `${median(warm).toFixed(0)} ms, or ${(median(warm) / median(forward)).toFixed(0)} forward passes`,
]);
printRow(['Warm attack, 95th percentile', `${quantile(warm, 0.95).toFixed(0)} ms`]);
printRow([
  'Peak memory, after a landscape too',
  peakKilobytes ? `${((Number(peakKilobytes) * 1024) / 1e6).toFixed(0)} MB` : 'measured on Linux only',
]);
