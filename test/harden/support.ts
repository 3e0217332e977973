import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { globby } from 'globby';

export const jsonLines = (records: readonly object[]) =>
  records.map((record) => JSON.stringify(record)).join('\n');

export async function recordsIn<Item>(path: string): Promise<Item[]> {
  return (await readFile(path, 'utf8'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Item);
}

/** The digest of each file under a folder. */
export async function contentsOf(folder: string): Promise<Record<string, string>> {
  const paths = (await globby('**', { cwd: folder })).sort();
  const digests = paths.map(
    async (path) => [path, hash('sha256', await readFile(join(folder, path)))] as const,
  );
  return Object.fromEntries(await Promise.all(digests));
}
