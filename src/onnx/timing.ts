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

/**
 * Times the CPU and then each GPU provider of this platform. That happens in a process of its own, because a GPU
 * driver may print, hang or crash.
 */
export function timeProviders(workload: Workload): Promise<Timing[]> {
  const providers: Provider[] = ['cpu', ...(GPU_PROVIDERS[process.platform] ?? [])];
  const child = fork(assetPath('dist', 'timing-process.js'), providers, {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    timeout: PATIENCE_MS,
  });
  const timings: Timing[] = [];
  child.on('message', (timing: Timing) => timings.push(timing));
  child.send(workload);
  return new Promise((resolve) => {
    const finish = () =>
      resolve(
        providers.map((provider, i) => timings[i] ?? { provider, unavailable: 'the probe crashed or hung' }),
      );
    child.on('close', finish).on('error', finish);
  });
}
