import { decodeSource } from '../../../src/core/read-source.js';
import { parse } from '../../../src/languages/index.js';
import { perturb } from '../../../src/transforms/index.js';
import { emptyOutFolder, writeFiles } from '../out-folder.js';
import { Tally } from '../tally.js';
import type { Project, Results } from './project.js';

/** Runs a project's suite untouched, and then once a seed with every function edited. */
export async function checkProject({ name, suite, outsidePromise = {} }: Project, seeds: readonly number[]) {
  const files = await suite.files();
  const { sources, functions } = await sourcesWithFunctions(
    [...files].filter(([path]) => suite.isSource(path)),
  );
  const run = async (label: string, edited: ReadonlyMap<string, string>) => {
    const folder = await emptyOutFolder('projects', name, label);
    await writeFiles(folder, new Map<string, string | Uint8Array>([...files, ...edited]));
    return { folder, results: await suite.run(folder) };
  };

  const { results: before } = await run('untouched', new Map());
  const passing = [...before.values()].filter((error) => error === undefined).length;
  if (passing === 0) throw new Error(`${name}: no test passes untouched: ${[...before.values()][0] ?? ''}`);

  const tally = new Tally();
  const [breaks, excused] = [new Set<string>(), new Map<string, string>()];
  for (const seed of seeds) {
    const edited = new Map<string, string>();
    for (const file of sources) {
      const variant = (await perturb(file, { k: 'all', seed })).variants[0]!;
      for (const reason of variant.withheld ?? []) console.error(`${file.path}: edits withheld: ${reason}`);
      tally.add(variant);
      edited.set(file.path, variant.source);
    }
    const { folder, results } = await run(`seed-${seed}`, edited);
    const regressed = regressions(before, results);
    await writeFiles(folder, [['regressions.json', JSON.stringify(Object.fromEntries(regressed), null, 2)]]);
    for (const test of regressed.keys()) {
      const cause = outsidePromise[test];
      if (cause) excused.set(test, cause);
      else breaks.add(test);
    }
    if (regressed.size > 0)
      console.error(`${name}: ${regressed.size} regressed, see ${folder}/regressions.json`);
  }
  return { name, functions, passing, failing: before.size - passing, tally, breaks, excused };
}

async function sourcesWithFunctions(files: readonly [string, Uint8Array][]) {
  const sources = [];
  let functions = 0;
  for (const [path, bytes] of files) {
    const file = decodeSource(path, bytes);
    const readable = (await parse(file)).functions.filter(({ errorLine }) => errorLine === undefined);
    if (readable.length > 0) sources.push(file);
    functions += readable.length;
  }
  return { sources, functions };
}

/** The failures that are new, and the tests that passed before and did not run. */
function regressions(before: Results, after: Results): Map<string, string> {
  const regressed = new Map<string, string>();
  for (const [test, error] of after) {
    if (error !== undefined && before.get(test) === undefined) regressed.set(test, error);
  }
  for (const [test, error] of before) {
    if (error === undefined && !after.has(test)) regressed.set(test, 'did not run');
  }
  return regressed;
}
