import { join } from 'node:path';
import { InputError, messageOf, ModelError } from '../../core/errors.js';
import { Lazy } from '../../core/lazy.js';
import { chooseProvider } from '../../onnx/device.js';
import { OnnxFile } from '../../onnx/onnx-file.js';
import { Session, type SessionOptions } from '../../onnx/session.js';
import type { Model } from '../model.js';
import type { ModelOptions } from '../options.js';
import { readConfigs } from './files/configs.js';
import { findExport, type FoundExport } from './files/find-export.js';
import type { Settings } from './files/manifest.js';
import { HubModel, type Parts } from './hub-model.js';
import { Network } from './network/network.js';
import { purposeOf, wiringOf } from './network/wiring.js';
import { ask } from './questions/ask.js';
import { loweredOf, type Files } from './twin/lowered.js';
import { Twin } from './twin/twin.js';
import { typicalWorkload } from './workload.js';

export async function openExport(name: string, options: ModelOptions): Promise<Model> {
  const found = await findExport(name, options);
  const { device = 'auto', threads, quickStart } = options;
  const running = { provider: await chooseProvider(device, typicalWorkload(threads)), threads, quickStart };
  return withAsking(name, found, { ...options, ...running }, (parts) => {
    const { asking, graphs } = parts;
    const twin = new Lazy(() =>
      Promise.resolve().then(() => new Twin(loweredOf(graphs, asking.network.wiring), asking, running)),
    );
    return Promise.resolve(new HubModel(name, running.provider, parts, twin));
  });
}

/** Opens an export's files and works out how it is asked. The sessions are `use`'s to close, unless it throws. */
export async function withAsking<Result>(
  name: string,
  found: FoundExport,
  { prompt, labels, provider, threads, quickStart }: ModelOptions & SessionOptions,
  use: (opened: Parts & { graphs: Files; settings: Settings }) => Promise<Result>,
): Promise<Result> {
  const { files, layout } = found;
  const opened: Session[] = [];
  const read = (path?: string) => (path === undefined ? undefined : new OnnxFile(join(files.folder, path)));
  const open = async (file?: OnnxFile) => {
    if (!file) return undefined;
    const options = { provider, threads };
    opened.push(
      await (quickStart ? Session.openShared(file, options) : Session.openFile(file.path, options)),
    );
    return opened.at(-1);
  };
  try {
    const configs = await readConfigs(files);
    const settings: Settings = {
      ...configs.manifest,
      ...found.settings,
      ...(prompt !== undefined && { prompt }),
      ...(labels && { labels }),
    };
    const graphs = { encoder: read(layout.encoder), main: read(layout.main)! };
    const sessions = {
      encoder: await open(graphs.encoder),
      main: (await open(graphs.main))!,
      withPast: await open(read(layout.withPast)),
    };
    const purpose = settings.task ?? purposeOf(found.model, sessions, configs);
    const network = new Network(sessions, wiringOf(purpose, sessions, configs));
    const asking = await ask(purpose, network, configs, settings);
    return await use({ asking, sessions: opened, graphs, settings });
  } catch (error) {
    await Promise.all(opened.map((session) => session.close()));
    const Kind = error instanceof InputError ? InputError : ModelError;
    throw new Kind(`${name}: ${messageOf(error)}`, { cause: error });
  }
}
