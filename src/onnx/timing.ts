import { fork } from 'node:child_process';
import { assetPath } from '../assets.js';
import type { Provider } from '../core/devices.js';
import type { Graph } from './graph.js';
import type { Feeds } from './session.js';

/** A typical batch. Nothing but a clock tells a real GPU from a software one, which is far slower than the CPU. */
export interface Workload {
  readonly graph: Graph;
  readonly feeds: Feeds;
  readonly threads?: number;
}

export type Timing =
  { provider: Provider; milliseconds: number } | { provider: Provider; unavailable: string };

const GPU_PROVIDERS: Partial<Record<NodeJS.Platform, Provider[]>> = {
  linux: ['cuda', 'webgpu'],
  win32: ['webgpu', 'dml'],
  darwin: ['webgpu', 'coreml'],
};
const PATIENCE_MS = 30_000;
export const CUT_SHORT = 'the probe crashed or hung';

/**
 * Times the CPU and then each GPU provider of this platform. That happens in a process of its own, because a GPU
 * driver may print, hang or crash.
 */
export async function timeProviders(workload: Workload): Promise<Timing[]> {
  const providers: Provider[] = ['cpu', ...(GPU_PROVIDERS[process.platform] ?? [])];
  const timings: Timing[] = [];
  while (timings.length < providers.length) {
    const signal = await timeApart(providers.slice(timings.length), workload, (timing) =>
      timings.push(timing),
    );
    // One driver's crash says nothing of the next provider, but Ctrl+C is meant for them all.
    const lost = providers.slice(timings.length, signal === 'SIGINT' ? undefined : timings.length + 1);
    timings.push(...lost.map((provider) => ({ provider, unavailable: CUT_SHORT })));
  }
  return timings;
}

/** Returns the signal that ended the process, if one did. */
function timeApart(providers: Provider[], workload: Workload, onTiming: (timing: Timing) => void) {
  const child = fork(assetPath('dist', 'timing-process.js'), providers, {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    timeout: PATIENCE_MS,
    killSignal: 'SIGKILL',
  });
  return new Promise<NodeJS.Signals | null>((resolve) => {
    child.on('message', onTiming);
    child.on('close', (_, signal) => resolve(signal)).on('error', () => resolve(null));
    child.send(workload);
  });
}
