// Files that a folder may hold, and that would skew its figures.
import { realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import { groupBy } from '../../core/collections.js';
import { rankedBy } from '../../core/lists.js';

const MOST_BYTES_A_LINE = 300;

/** One bundle can hold most of a repository's functions, all without their names. */
export function isMinified(bytes: Buffer): boolean {
  const lines = bytes.toString('latin1').split(/[\r\n]/);
  const long = lines.filter((line) => line.length > MOST_BYTES_A_LINE).join('');
  // A long line of data has few statements or calls.
  const marks = long.length - long.replace(/[;(){}]/g, '').length;
  return long.length > bytes.length / 2 && marks > long.length / 50;
}

/** For each path that reaches the same file as another, that other: the one without links, or else the first. */
export async function originalsOf(paths: readonly string[]): Promise<Map<string, string>> {
  // A broken link is named when it is read.
  const reals = await Promise.all(paths.map((path) => realpath(path).catch(() => path)));
  const groups = groupBy(paths.entries(), ([place]) => reals[place]!);
  return new Map(
    [...groups].flatMap(([real, group]) => {
      const [original, ...links] = rankedBy(group, ([, path]) => Number(resolve(path) === real));
      return links.map(([, path]) => [path, original![1]] as const);
    }),
  );
}
