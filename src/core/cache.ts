import envPaths from 'env-paths';
import { join } from 'node:path';

/** A path in the user's cache folder. Whatever is kept there can be made again. */
export function cachePath(...parts: string[]): string {
  return join(envPaths('misnomer', { suffix: '' }).cache, ...parts);
}
