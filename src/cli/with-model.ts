import type { Model, ModelOptions } from '../models/index.js';
import { note } from './output.js';

export function onDownload(path: string, bytes: number): void {
  if (bytes >= 1e6) note(`downloading ${path} (${Math.round(bytes / 1e6)} MB)`);
}

/** Opens the model that a command's options name, and closes it whatever happens. */
export async function withModel<Result>(
  options: ModelOptions & { model: string },
  use: (model: Model) => Promise<Result>,
): Promise<Result> {
  const { loadModel } = await import('../models/index.js');
  const model = await loadModel(options.model, { ...options, onDownload });
  try {
    return await use(model);
  } finally {
    await model.close();
  }
}
