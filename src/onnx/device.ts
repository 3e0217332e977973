import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { hostname, release } from 'node:os';
import * as z from 'zod';
import { cachePath } from '../core/cache.js';
import { PROVIDERS, type DeviceChoice, type Provider } from '../core/devices.js';
import { InputError } from '../core/errors.js';
import { range } from '../core/lists.js';
import { readJson } from '../core/read-json.js';
import { remember } from '../core/remember.js';
import { CUT_SHORT, timeProviders, type Timing, type Workload } from './timing.js';

const Remembered = z.object({ provider: z.enum(PROVIDERS), until: z.number() });
const DAY_MS = 24 * 60 * 60 * 1000;
/** Render nodes count from 128. A sandbox may let them be opened, and their folder not be listed. */
const GPU_FILES = ['/dev/nvidiactl', '/dev/dxg', ...range(64).map((i) => `/dev/dri/renderD${128 + i}`)];

export async function chooseProvider(choice: DeviceChoice | Provider, workload: Workload): Promise<Provider> {
  if (choice === 'gpu') {
    const gpu = fastest((await timeProviders(workload)).filter(({ provider }) => provider !== 'cpu'));
    if (!gpu) throw new InputError('no GPU is available; `misnomer doctor` says what was tried');
    return gpu;
  }
  if (choice !== 'auto') return choice;
  if (!mayHaveGpu()) return 'cpu';
  const remembered = await readJson(memoPath(workload), Remembered).catch(() => undefined);
  if (remembered && Date.now() < remembered.until) return remembered.provider;
  return (await probeDevices(workload)).fastest;
}

/** Times every provider, and remembers the fastest, since the probe takes longer than an attack. */
export async function probeDevices(workload: Workload): Promise<{ fastest: Provider; timings: Timing[] }> {
  const timings = await timeProviders(workload);
  const provider = fastest(timings) ?? 'cpu';
  // The CPU is always there, but a GPU may go away, and a probe that was cut short may have missed one.
  const isSettled =
    provider === 'cpu' &&
    !timings.some((timing) => 'unavailable' in timing && timing.unavailable === CUT_SHORT);
  const until = Date.now() + (isSettled ? 30 : 1) * DAY_MS;
  await remember(memoPath(workload), JSON.stringify({ provider, until }));
  return { fastest: provider, timings };
}

function fastest(timings: readonly Timing[]): Provider | undefined {
  return timings
    .filter((timing) => 'milliseconds' in timing)
    .sort((a, b) => a.milliseconds - b.milliseconds)[0]?.provider;
}

/** Servers and containers without a GPU are spared the probe. A server's console has a card, but no render node. */
function mayHaveGpu(): boolean {
  return process.platform !== 'linux' || 'VK_DRIVER_FILES' in process.env || GPU_FILES.some(existsSync);
}

function memoPath({ graph, threads }: Workload): string {
  const { VK_DRIVER_FILES, CUDA_VISIBLE_DEVICES, LD_LIBRARY_PATH } = process.env;
  const sizes = [...graph.constants.values()].map(({ dims }) => dims);
  const setting = JSON.stringify([
    hostname(),
    release(),
    VK_DRIVER_FILES,
    CUDA_VISIBLE_DEVICES,
    LD_LIBRARY_PATH,
    threads,
    sizes,
  ]);
  return cachePath('devices', `${hash('sha1', setting)}.json`);
}
