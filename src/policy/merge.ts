import { copyExport } from '../models/hub/files/copy.js';
import { baseOf } from './base.js';
import { readCheckpoint } from './checkpoint.js';
import { merged } from './network/adapters.js';
import type { PolicyOptions } from './options.js';
import { requireEmpty } from './run-folder.js';

/** Writes a copy of a run's model with the adapters added into its weights, which runs wherever the original did. */
export async function mergePolicy(
  run: string,
  out: string,
  options: Pick<PolicyOptions, 'model' | 'onDownload'> = {},
): Promise<{ model: string; matrices: number }> {
  const { design, state } = await readCheckpoint(run);
  await requireEmpty(out);
  const { found, anatomy } = await baseOf(design, options);
  await copyExport(found, found.settings, merged(anatomy.adapted, state), out);
  return { model: out, matrices: anatomy.adapted.length };
}
