import { expect, test } from 'vitest';
import { LANGUAGES, parse, type ParsedFile } from '../../src/languages/index.js';
import { perturb } from '../../src/transforms/index.js';
import { casesOf } from '../transforms/cases.js';

function shapeOf({ syntax, functions, errorLine }: ParsedFile) {
  const { rootNode } = syntax.parserTree();
  const names = rootNode
    .descendantsOfType('identifier')
    .map(({ startIndex, endIndex }) => [startIndex, endIndex]);
  return { tree: rootNode.toString(), names, functions, errorLine };
}

test.each(LANGUAGES.map(({ id }) => id))(
  'an edited %s file parses alike with and without its original',
  async (id) => {
    for (const file of casesOf(id)) {
      for (const k of [1, 'all'] as const) {
        const { variants } = await perturb(file, { k, function: 'target', count: 2, allowUnproven: true });
        for (const { source } of variants) {
          const edited = { ...file, text: source };
          const reused = shapeOf(await parse(edited, await parse(file)));
          expect(reused, source).toEqual(shapeOf(await parse(edited)));
        }
      }
    }
  },
);
