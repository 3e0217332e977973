import { InputError } from '../../../src/core/errors.js';
import { perturb, type Perturbed } from '../../../src/transforms/index.js';
import { emptyOutFolder, writeFiles } from '../out-folder.js';
import { EXTENSIONS, Runner } from '../runners/runner.js';
import { Tally } from '../tally.js';
import type { Solution, SolutionSet } from './sets.js';
import { passingUntouched } from './untouched.js';

/** Runs one variant a seed of each solution that passes untouched, and saves those that show a fault. */
export async function checkSet(set: SolutionSet, solutions: readonly Solution[], seeds: readonly number[]) {
  const folder = await emptyOutFolder('solutions', set.name);
  const extension = EXTENSIONS[set.language];
  const runner = new Runner(set.language);
  const result = { name: set.name, solutions: solutions.length, tally: new Tally(), variants: 0, breaks: 0 };
  const unedited = new Set<string>();
  try {
    const passing = await passingUntouched(set, solutions, runner);
    for (const { id, code, tests } of passing) {
      for (const seed of seeds) {
        const variant = await variantOf(id + extension, code, seed);
        if (!variant || (variant.edits.length === 0 && !variant.withheld)) {
          unedited.add(id);
          continue;
        }
        const { source, edits, withheld } = variant;
        const { error } = await runner.run(source + tests);
        result.tally.add(variant);
        result.variants++;
        if (error !== undefined) result.breaks++;
        else if (!withheld) continue;
        const stem = `${id.replace('/', '-')}-seed-${seed}`;
        await writeFiles(folder, [
          [`${stem}${extension}`, source + tests],
          [`${stem}.json`, JSON.stringify({ error, withheld, edits, original: code }, null, 2)],
        ]);
        console.error(
          `${id}: ${error === undefined ? 'edits withheld' : 'broken'}, see ${folder}/${stem}.json`,
        );
      }
    }
    if (unedited.size > 0) console.error(`${set.name}: no edit was made in ${[...unedited].join(', ')}`);
    return { ...result, passing: passing.length, unedited: unedited.size };
  } finally {
    await runner.close();
  }
}

async function variantOf(path: string, text: string, seed: number): Promise<Perturbed | undefined> {
  try {
    return (await perturb({ path, text }, { k: 'all', seed })).variants[0];
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
