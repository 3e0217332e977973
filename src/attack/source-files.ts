import { stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileError } from '../core/read-source.js';
import { languageOfPath } from '../languages/index.js';

export interface FoundFile {
  readonly path: string;
  /** Whether the user named the file itself, and not only its folder. */
  readonly named: boolean;
}

const isSourceFile = (path: string) => languageOfPath(path) !== undefined;

/** The source files under a folder, relative to it and sorted, without those that git ignores. */
export async function sourceFilesIn(folder: string, isWanted = isSourceFile): Promise<string[]> {
  const { globby } = await import('globby');
  // Links to folders may form loops, so they are not followed.
  const entries = await globby('**', {
    cwd: folder,
    gitignore: true,
    ignore: ['**/node_modules'],
    followSymbolicLinks: false,
    onlyFiles: false,
    objectMode: true,
  });
  const files = entries.filter(({ dirent }) => dirent.isFile() || dirent.isSymbolicLink());
  return files
    .map(({ path }) => path)
    .filter(isWanted)
    .sort();
}

export async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch((error: unknown) => Promise.reject(fileError(path, error)))).isDirectory();
}

/** Replaces each folder with its source files. A file that is reached twice is listed once. */
export async function expandPaths(paths: readonly string[], isWanted = isSourceFile): Promise<FoundFile[]> {
  const found = new Map<string, FoundFile>();
  for (const given of paths) {
    const named = !(await isFolder(given));
    for (const path of named
      ? [given]
      : (await sourceFilesIn(given, isWanted)).map((file) => join(given, file))) {
      if (!found.has(resolve(path))) found.set(resolve(path), { path, named });
    }
  }
  return [...found.values()];
}
