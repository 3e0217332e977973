import { stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Options } from 'globby';
import { fileError } from '../core/read-source.js';
import { languageOfPath, LANGUAGES } from '../languages/index.js';

export interface FoundFile {
  readonly path: string;
  /** Whether the user named the file itself, and not only its folder. */
  readonly named: boolean;
}

const isSourceFile = (path: string) => languageOfPath(path) !== undefined;

/**
 * The source files under a folder, relative to it and sorted, without those that git ignores. A folder that the rules
 * above it would leave empty was named on purpose, so only those inside it apply.
 */
export async function sourceFilesIn(folder: string, isWanted = isSourceFile): Promise<string[]> {
  const kept = await filesIn(folder, isWanted, { gitignore: true });
  return kept.length ? kept : filesIn(folder, isWanted, { ignoreFiles: '**/.gitignore' });
}

async function filesIn(
  folder: string,
  isWanted: typeof isSourceFile,
  rules: Pick<Options, 'gitignore' | 'ignoreFiles'>,
): Promise<string[]> {
  const { globby } = await import('globby');
  // Links to folders may form loops, so they are not followed.
  const entries = await globby('**', {
    ...rules,
    cwd: folder,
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

/** For folders in which `expandPaths` found nothing. */
export async function whyNoFiles(folders: readonly string[]): Promise<string> {
  const ignored = await Promise.all(folders.map((folder) => filesIn(folder, isSourceFile, {})));
  return ignored.flat().length
    ? 'a .gitignore there covers every source file'
    : `no file there is in ${LANGUAGES.map(({ id }) => id).join(', ')}`;
}
