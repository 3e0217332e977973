import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../../../core/errors.js';
import { readJson } from '../../../core/read-json.js';
import type { ModelOptions } from '../../options.js';
import { Config, CONFIG_FILE, CONFIG_FILES, TOKENIZER_FILE } from './configs.js';
import { exportAdvice } from './export-command.js';
import { layoutOf, pathsOf, type Layout } from './layout.js';
import { NamingManifest, type Settings } from './manifest.js';
import { pathsIn, type ModelFiles } from './model-files.js';
import { openRepository } from './repository.js';

/** A model whose files are all on the disk. */
export interface FoundExport {
  /** The model's own name, also where a manifest stood for it. */
  readonly model: string;
  readonly files: ModelFiles;
  readonly layout: Layout;
  /** From the manifest that was given as the model. */
  readonly settings: Settings;
}

/** Takes an `hf:` name, a folder, an ONNX file in one, or a manifest that names one of those. */
export async function findExport(name: string, options: ModelOptions): Promise<FoundExport> {
  const { cwd = '.' } = options;
  if (!name.endsWith('.json') || name.startsWith('hf:')) return fetched(name, {}, options);
  const { model, ...settings } = await readJson(resolve(cwd, name), NamingManifest);
  return fetched(model, settings, { ...options, cwd: dirname(resolve(cwd, name)) });
}

async function fetched(model: string, settings: Settings, options: ModelOptions): Promise<FoundExport> {
  const files = await (model.startsWith('hf:') ? openRepository : openFolder)(model, options);
  if (!files.paths.includes(CONFIG_FILE)) throw new InputError(`${model}: has no ${CONFIG_FILE}`);
  const layout = layoutOf(model, files);
  if (!layout) {
    await files.fetch([CONFIG_FILE]);
    const { architectures } = await readJson(join(files.folder, CONFIG_FILE), Config);
    throw new InputError(
      `${model}: has no ONNX file; ${exportAdvice(files.source, architectures?.[0] ?? '')}`,
    );
  }
  if (!files.paths.includes(TOKENIZER_FILE)) {
    throw new InputError(
      `${model}: has no ${TOKENIZER_FILE}; in Python, AutoTokenizer.from_pretrained(MODEL).save_pretrained(FOLDER) writes one`,
    );
  }
  await files.fetch([
    ...CONFIG_FILES.filter((path) => files.paths.includes(path)),
    ...pathsOf(layout, files),
  ]);
  return { model, files, layout, settings };
}

async function openFolder(name: string, { cwd = '.' }: ModelOptions): Promise<ModelFiles> {
  const path = resolve(cwd, name);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new InputError(`${name}: no such file or directory`);
  const chosen = existsSync(join(path, '..', CONFIG_FILE))
    ? basename(path)
    : `${basename(dirname(path))}/${basename(path)}`;
  const isFile = !stats.isDirectory();
  const source = isFile ? join(name, ...chosen.split('/').map(() => '..')) : name;
  const folder = resolve(cwd, source);
  return {
    folder,
    source,
    paths: await pathsIn(folder),
    chosen: isFile ? chosen : undefined,
    nameWith: (file) => join(source, file),
    fetch: () => Promise.resolve(),
  };
}
