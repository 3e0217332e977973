import { join } from 'node:path';

/** A path inside the installed package. This file is one folder deep both as source and when bundled. */
export function assetPath(...parts: string[]): string {
  return join(import.meta.dirname, '..', ...parts);
}
