// The export that adapters are made for, read and not yet running.
import { hash } from 'node:crypto';
import { join, resolve } from 'node:path';
import { InputError, messageOf } from '../core/errors.js';
import { findExport, type FoundExport } from '../models/hub/files/find-export.js';
import type { ModelOptions } from '../models/index.js';
import { isRemote } from '../models/remote/index.js';
import type { Graph } from '../onnx/graph.js';
import { readGraph } from '../onnx/onnx-file.js';
import { digestOf } from '../onnx/stored-weights.js';
import type { Design } from './checkpoint.js';
import { anatomyOf, EXPORT_ADVICE, type Anatomy } from './network/anatomy.js';

export interface Base extends Pick<Design, 'model' | 'commit' | 'digest'> {
  readonly found: FoundExport;
  readonly graph: Graph;
  readonly anatomy: Anatomy;
}

type Finding = Pick<ModelOptions, 'commit' | 'onDownload'>;

export async function readBase(
  name: string,
  layers: number,
  { commit, onDownload }: Finding = {},
): Promise<Base> {
  // The name may hold a key, so the message leaves it out.
  if (isRemote(name))
    throw new InputError(`a model behind a command or a URL has no weights to adapt; ${EXPORT_ADVICE}`);
  const found = await findExport(name, { commit, onDownload });
  const { files, layout } = found;
  if (layout.encoder) throw new InputError(`${name}: has an encoder; ${EXPORT_ADVICE}`);
  const graph = readGraph(join(files.folder, layout.main));
  try {
    const anatomy = anatomyOf(graph, layers);
    const digest = hash('sha256', anatomy.adapted.map(({ weight }) => digestOf(weight)).join());
    return {
      model: name.startsWith('hf:') ? name : resolve(name),
      commit: files.commit,
      digest,
      found,
      graph,
      anatomy,
    };
  } catch (error) {
    throw new InputError(`${name}: ${messageOf(error)}`, { cause: error });
  }
}

/** The model that a run adapted. `model` says where it is now, if it has moved. */
export async function baseOf(
  design: Design,
  { model = design.model, onDownload }: Finding & { model?: string },
): Promise<Base> {
  const base = await readBase(model, design.layers, {
    commit: model === design.model ? design.commit : undefined,
    onDownload,
  });
  if (base.digest !== design.digest)
    throw new InputError(`${model}: is not the model that the run's adapters were trained on`);
  return base;
}
