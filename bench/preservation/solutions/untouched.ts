import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import * as z from 'zod';
import { cachePath } from '../../../src/core/cache.js';
import { readJson } from '../../../src/core/read-json.js';
import { replaceFile } from '../../../src/core/replace-file.js';
import type { Runner } from '../runners/runner.js';
import type { Solution, SolutionSet } from './sets.js';

/** Well under a variant's limit, so that a slow solution is never taken for a break. */
const MILLISECONDS = 5_000;

/** The solutions that pass their tests as they are. Throws if one fails in a set that has no wrong ones. */
export async function passingUntouched(
  set: SolutionSet,
  solutions: readonly Solution[],
  runner: Runner,
): Promise<Solution[]> {
  const cache = cachePath('preservation', `${hash('sha1', JSON.stringify(solutions))}.json`);
  if (!existsSync(cache)) {
    const passing: string[] = [];
    for (const { id, code, tests } of solutions) {
      const { error } = await runner.run(code + tests, set.hasWrongSolutions ? MILLISECONDS : undefined);
      if (error === undefined) passing.push(id);
      else if (!set.hasWrongSolutions) throw new Error(`${id} fails untouched: ${error}`);
    }
    if (passing.length === 0) throw new Error(`${set.name}: no solution passes untouched`);
    await mkdir(dirname(cache), { recursive: true });
    await replaceFile(cache, JSON.stringify(passing));
  }
  const passing = new Set(await readJson(cache, z.array(z.string())));
  return solutions.filter(({ id }) => passing.has(id));
}
