import { InputError } from '../../core/errors.js';
import { readJudge } from '../../models/folder.js';
import type { ModelOptions } from '../../models/index.js';
import { folderOf, isExport } from '../../models/load.js';
import { isRemote } from '../../models/remote/index.js';
import { exported } from './export.js';
import { ownClassifier } from './own-classifier.js';
import { ownFormat } from './own-format.js';
import type { Trainee } from './trainee.js';

export async function openTrainee(name: string, options: ModelOptions): Promise<Trainee> {
  // The name may hold a key, so the message leaves it out.
  if (isRemote(name))
    throw new InputError(
      'a model behind a command or a URL has no weights to train; `audit --out` keeps its flips',
    );
  if (isExport(name, options)) return exported(name, options);
  const folder = folderOf(name, options);
  if (options.prompt !== undefined || options.labels)
    throw new InputError(`${name}: takes no prompt and no labels`);
  const stored = await readJudge(folder);
  const { threads } = options;
  return {
    ...(stored.task === 'classify' ? ownClassifier(name, stored, threads) : ownFormat(name, stored, threads)),
    folder,
  };
}
