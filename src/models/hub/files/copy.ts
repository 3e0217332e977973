import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Tensor } from '../../../onnx/graph.js';
import { copyContents, copyWithWeights } from '../../../onnx/stored-weights.js';
import { MANIFEST_FILE } from '../../folder.js';
import type { FoundExport } from './find-export.js';
import { graphsOf } from './layout.js';
import { FORMAT_VERSION, type Settings } from './manifest.js';

/** Configuration, tokenizer and licence. Other graphs and PyTorch's files would still hold the old weights. */
const KEPT = /^((licen[cs]e|notice)[^/]*|[^/]*\.(json|txt|model|jinja))$/i;
const INDEX_OF_WEIGHTS = /\.index\.json$/;

/** Copies an export with other weights, by the old ones' digests. The copy is asked as `settings` say. */
export async function copyExport(
  { files, layout }: FoundExport,
  settings: Settings,
  weights: ReadonlyMap<string, Tensor>,
  folder: string,
): Promise<void> {
  await copyWithWeights(files.folder, folder, graphsOf(layout), weights);
  for (const path of files.paths.filter((path) => KEPT.test(path) && !INDEX_OF_WEIGHTS.test(path))) {
    // Of a repository, only what Misnomer reads was fetched.
    if (existsSync(join(files.folder, path)))
      await copyContents(join(files.folder, path), join(folder, path));
  }
  if (!Object.keys(settings).length) return;
  const manifest = { formatVersion: FORMAT_VERSION, ...settings };
  await writeFile(join(folder, MANIFEST_FILE), `${JSON.stringify(manifest, null, 2)}\n`);
}
