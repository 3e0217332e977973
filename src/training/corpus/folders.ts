import { join, resolve } from 'node:path';
import { isFolder, sourceFilesIn } from '../../attack/source-files.js';
import { InputError } from '../../core/errors.js';
import { readSource } from '../../core/read-source.js';
import { belongsInCorpus, withDrawnSplits, type Project } from './project.js';

/** Makes each folder a project. */
export async function folderProjects(named: readonly string[], seed = 0): Promise<Project[]> {
  const folders = [...new Map(named.map((folder) => [resolve(folder), folder])).values()];
  for (const folder of folders)
    if (!(await isFolder(folder))) throw new InputError(`${folder}: not a folder`);
  return withDrawnSplits(folders.toSorted(), seed).map(([folder, split]) => ({
    name: folder,
    split,
    files: async () =>
      (await sourceFilesIn(folder))
        .filter(belongsInCorpus)
        .map((path) => ({ path, read: () => readSource(join(folder, path)) })),
  }));
}
