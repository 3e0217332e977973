import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { StoredIdentity } from '../audit/store/manifest.js';
import { identify, isSameModel } from '../audit/work/identity.js';
import { InputError } from '../core/errors.js';
import { readJson } from '../core/read-json.js';
import { replaceFile } from '../core/replace-file.js';
import { MODEL_FILES } from '../models/folder.js';
import type { Model, ModelOptions } from '../models/index.js';
import { checkpointPath } from '../training/checkpoint.js';
import { requireUnoccupied } from '../training/output-folder.js';
import { findingsPath } from './findings.js';

/** Ties a folder to one model before any search, so that no findings about another are reused. */
export async function claimFolder(out: string, model: Model, options: ModelOptions): Promise<void> {
  const path = join(out, 'teacher.json');
  const identity = await identify(model, options);
  if (!existsSync(path)) {
    requireUnoccupied([
      ...MODEL_FILES.map((file) => join(out, file)),
      checkpointPath(out),
      findingsPath(out),
    ]);
    await replaceFile(path, JSON.stringify(identity));
  } else if (!isSameModel(await readJson(path, StoredIdentity), identity))
    throw new InputError(`${out}: was begun for another model, or other weights; choose another folder`);
}
