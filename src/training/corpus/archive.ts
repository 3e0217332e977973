import { unzipSync } from 'fflate';
import { readFile } from 'node:fs/promises';
import { list } from 'tar';

/** Reads the wanted files of a wheel, a jar or an npm tarball into memory, by path. */
export async function readArchive(
  file: string,
  wanted: (path: string) => boolean,
): Promise<Map<string, Uint8Array>> {
  if (!file.endsWith('.tgz')) {
    return new Map(Object.entries(unzipSync(await readFile(file), { filter: ({ name }) => wanted(name) })));
  }
  const contents: Promise<[string, Uint8Array]>[] = [];
  await list({
    file,
    onReadEntry(entry) {
      // npm wraps a package in one folder.
      const path = entry.path.slice(entry.path.indexOf('/') + 1);
      if (wanted(path)) contents.push(entry.concat().then((bytes) => [path, bytes]));
    },
  });
  return new Map(await Promise.all(contents));
}
