import { join, resolve } from 'node:path';
import { isFolder, sourceFilesIn } from '../../attack/source-files.js';
import { InputError } from '../../core/errors.js';
import { Random } from '../../core/random.js';
import { readSource } from '../../core/read-source.js';
import { belongsInCorpus, type Project, type Split } from './project.js';

/** Makes each folder a project. From three folders up, a tenth go to validation and a tenth to test. */
export async function folderProjects(named: readonly string[], seed = 0): Promise<Project[]> {
  const folders = [...new Map(named.map((folder) => [resolve(folder), folder])).values()];
  for (const folder of folders)
    if (!(await isFolder(folder))) throw new InputError(`${folder}: not a folder`);
  const heldOut = folders.length < 3 ? 0 : Math.ceil(folders.length / 10);
  const splitAt = (i: number): Split => (i < heldOut ? 'test' : i < 2 * heldOut ? 'validation' : 'train');
  return new Random(seed).shuffled(folders.toSorted()).map((folder, i) => ({
    name: folder,
    split: splitAt(i),
    files: async () =>
      (await sourceFilesIn(folder))
        .filter(belongsInCorpus)
        .map((path) => ({ path, read: () => readSource(join(folder, path)) })),
  }));
}
