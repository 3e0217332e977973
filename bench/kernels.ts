// The share of a whole `misnomer audit`, start-up and clean pass included, that is spent inside ONNX Runtime.
// Arguments go to the audit.
import { execaNode } from 'execa';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { assetPath } from '../src/assets.js';
import type { AuditSummary } from '../src/audit/summary.js';
import { sum } from '../src/core/lists.js';
import { MACHINE, printTable } from './figures.js';

const log = assetPath('out', 'kernels.log');
await mkdir(assetPath('out'), { recursive: true });
await writeFile(log, '');
const { stdout, durationMs } = await execaNode(
  assetPath('dist', 'cli.js'),
  ['audit', ...process.argv.slice(2), '--threads', '1', '--json'],
  {
    nodeOptions: [],
    env: { KERNEL_LOG: log, NODE_OPTIONS: `--import=${new URL('kernel-clock.js', import.meta.url).href}` },
  },
);
const { method, attacked } = JSON.parse(stdout) as AuditSummary;
const inside = sum((await readFile(log, 'utf8')).split('\n').map(Number));

console.log(MACHINE);
printTable([
  {
    Method: method,
    Functions: attacked,
    Seconds: (durationMs / 1000).toFixed(1),
    'Inside the runtime': `${((100 * inside) / durationMs).toFixed(0)}%`,
  },
]);
