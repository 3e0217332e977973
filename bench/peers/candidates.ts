import { assetPath } from '../../src/assets.js';
import { groupBy } from '../../src/core/collections.js';
import { rankedBy } from '../../src/core/lists.js';
import { readSource } from '../../src/core/read-source.js';
import type { Program } from '../../src/core/source.js';
import { parse, programOf } from '../../src/languages/index.js';
import type { Model } from '../../src/models/index.js';
import { defaultWords, findSites, renderFunction } from '../../src/transforms/index.js';

/**
 * For each function of the example, its first local renamed to `count` common words. They all come to one number of
 * tokens, since nanoGCG takes no other batch, so none of the peers' time goes on uneven lengths.
 */
export async function candidatesFor(model: Model, count: number): Promise<Program[][]> {
  const parsed = await parse(await readSource(assetPath('examples', 'example.py')));
  return parsed.functions.map((fn) => {
    const site = findSites(parsed, fn, { kinds: ['rename-local'] }).sites[0]!;
    const renamed = defaultWords(parsed.language)
      .filter((word) => site.takesWord && site.accepts(word))
      .map((choice) => ({
        ...programOf(parsed, fn),
        source: renderFunction(parsed, fn, [{ site, choice }]).source,
      }));
    const byLength = groupBy(renamed, (program) => model.reading(program).split(',').length);
    // Copies, so that the timed run tokenises them afresh.
    return rankedBy([...byLength.values()], ({ length }) => length)[0]!
      .slice(0, count)
      .map((program) => ({ ...program }));
  });
}
