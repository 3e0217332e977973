import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { assetPath } from '../assets.js';
import { InputError } from '../core/errors.js';
import { range } from '../core/lists.js';
import { chooseProvider, probeDevices } from '../onnx/device.js';
import type { SessionOptions } from '../onnx/session.js';
import type { Timing, Workload } from '../onnx/timing.js';
import { Classifier } from './classifier/classifier.js';
import { ClassifierNetwork } from './classifier/network.js';
import { readText, textInputs } from './classifier/text.js';
import { MANIFEST_FILE, readJudge, type StoredJudge } from './folder.js';
import { generatorFor, withGenerator } from './generator/attach.js';
import { typicalWorkload } from './hub/workload.js';
import type { Model } from './model.js';
import { modelOptionsOf, type ModelOptions, type PortableModelOptions } from './options.js';
import { isRemote, openRemote } from './remote/index.js';
import { Network } from './summarizer/network.js';
import { SAMPLE_PROGRAM } from './sample.js';
import { Summarizer } from './summarizer/summarizer.js';

/** Opens a bundled model, a folder, a manifest, `hf:ORG/NAME`, `cmd:COMMAND` or a URL. docs/models.md has them all. */
export async function loadModel(name = 'summarizer', options: ModelOptions = {}): Promise<Model> {
  const isOwn = !isRemote(name) && !isExport(name, options);
  const generator = await generatorFor(options, isOwn ? folderOf(name, options) : undefined);
  return withGenerator(await open(name, options), generator);
}

async function open(name: string, options: ModelOptions): Promise<Model> {
  if (isRemote(name)) return openRemote(name, options);
  if (isExport(name, options)) return (await import('./hub/open.js')).openExport(name, options);
  const { device = 'auto', threads, prompt, labels } = options;
  const stored = await readJudge(folderOf(name, options));
  if (prompt !== undefined || labels) throw new InputError(`${name}: takes no prompt and no labels`);
  const provider = await chooseProvider(device, workloadOf(stored, threads));
  return modelOf(name, stored, { provider, threads });
}

export function modelOf(name: string, stored: StoredJudge, options: SessionOptions): Model {
  return stored.task === 'classify'
    ? new Classifier(new ClassifierNetwork(name, stored, options))
    : new Summarizer(name, new Network(stored, options));
}

/** Downloads what a model lacks, without opening it. With the options returned, everyone opens the same commit. */
export async function fetchModel(
  name = 'summarizer',
  options: ModelOptions = {},
): Promise<PortableModelOptions> {
  if (!isExport(name, options)) return modelOptionsOf(options);
  const { findExport } = await import('./hub/files/find-export.js');
  return modelOptionsOf({ ...options, commit: (await findExport(name, options)).files.commit });
}

export function isExport(name: string, { cwd = '.' }: ModelOptions): boolean {
  if (isRemote(name) || bundledModels().includes(name)) return false;
  return /^hf:|\.(json|onnx)$/.test(name) || existsSync(resolve(cwd, name, 'config.json'));
}

function bundledModels(): string[] {
  return readdirSync(assetPath('models')).filter((entry) =>
    existsSync(assetPath('models', entry, MANIFEST_FILE)),
  );
}

/** Times one batch of a model on the CPU and on each GPU provider of this platform. */
export async function checkDevices(name = 'summarizer', options: ModelOptions = {}): Promise<Timing[]> {
  if (isRemote(name)) return [];
  const workload = isExport(name, options)
    ? typicalWorkload(options.threads)
    : workloadOf(await readJudge(folderOf(name, options)), options.threads);
  return (await probeDevices(workload)).timings;
}

/** Where a bundled model, or one in Misnomer's own format, is kept. */
export function folderOf(name: string, { cwd }: ModelOptions): string {
  const bundled = bundledModels();
  if (bundled.includes(name)) return assetPath('models', name);
  const folder = cwd ? resolve(cwd, name) : name;
  if (existsSync(join(folder, MANIFEST_FILE))) return folder;
  throw new InputError(
    `${name}: neither a bundled model (${bundled.join(', ')}) nor a folder with a config.json or a ${MANIFEST_FILE}` +
      hintFor(name, folder),
  );
}

/** What was probably meant by a name that lacks its prefix. */
function hintFor(name: string, path: string): string {
  if (/\.(py|[cm]?js|sh)(\s|$)/.test(name)) return '; to run a program, write "cmd:COMMAND"';
  if (existsSync(path)) return '';
  if (/^[\w.-]+:\d+(\/|$)/.test(name)) return '; for a server, start with http:// or https://';
  return /^\w[\w.-]*\/[\w.-]+$/.test(name) ? `; for the hub's model, write hf:${name}` : '';
}

/** About the size of a search's batch. */
function workloadOf(stored: StoredJudge, threads?: number): Workload {
  const eight = <Row>(row: Row) => range(8).map(() => row);
  if (stored.task === 'classify')
    return {
      graph: stored.graph,
      feeds: textInputs(stored.vocabulary, eight(readText(SAMPLE_PROGRAM.source))),
      threads,
    };
  const network = new Network(stored, {});
  return { graph: network.encoderGraph, feeds: network.inputs(eight(network.read(SAMPLE_PROGRAM))), threads };
}
