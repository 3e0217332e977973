import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { assetPath } from '../assets.js';
import type { DeviceChoice, Provider } from '../core/devices.js';
import { InputError } from '../core/errors.js';
import { range } from '../core/lists.js';
import { chooseProvider, probeDevices } from '../onnx/device.js';
import type { Workload } from '../onnx/timing.js';
import { MANIFEST_FILE, readModelFolder, type StoredModel } from './folder.js';
import type { Model } from './model.js';
import { Network } from './summarizer/network.js';
import { SAMPLE_PROGRAM } from './summarizer/sample.js';
import { Summarizer } from './summarizer/summarizer.js';

export interface ModelOptions {
  readonly device?: DeviceChoice | Provider;
  /** CPU threads; every core by default. */
  readonly threads?: number;
}

/** Opens a bundled model by its name, or a model folder by its path. */
export async function loadModel(
  name = 'summarizer',
  { device = 'auto', threads }: ModelOptions = {},
): Promise<Model> {
  const stored = await readModelFolder(folderOf(name));
  const provider = await chooseProvider(device, workloadOf(stored, threads));
  return new Summarizer(name, new Network(stored, { provider, threads }));
}

/** Times one batch of a model on the CPU and on each GPU provider of this platform. */
export async function checkDevices(name = 'summarizer'): ReturnType<typeof probeDevices> {
  return probeDevices(workloadOf(await readModelFolder(folderOf(name))));
}

function folderOf(name: string): string {
  const bundled = readdirSync(assetPath('models')).filter((entry) =>
    existsSync(assetPath('models', entry, MANIFEST_FILE)),
  );
  if (bundled.includes(name)) return assetPath('models', name);
  if (existsSync(join(name, MANIFEST_FILE))) return name;
  throw new InputError(
    `${name}: neither a bundled model (${bundled.join(', ')}) nor a folder with a ${MANIFEST_FILE}`,
  );
}

/** About the size of a search's batch. */
function workloadOf(stored: StoredModel, threads?: number): Workload {
  const network = new Network(stored, {});
  const { feeds } = network.embed(range(8).map(() => network.read(SAMPLE_PROGRAM)));
  return { graph: network.encoderGraph, feeds, threads };
}
