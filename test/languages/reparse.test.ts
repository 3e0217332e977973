import { expect, test } from 'vitest';
import { range } from '../../src/core/lists.js';
import { Random } from '../../src/core/random.js';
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

const TYPED = ['', '\n', '\r\n', '    ', 'x', 'x = ', '.y', '}', '{', '/*', '#', '"""', '🌲'];

test.each(LANGUAGES.map(({ id }) => id))('typing in a long %s file keeps its functions right', async (id) => {
  const random = new Random(1);
  const cases = casesOf(id).filter(({ path }) => !path.endsWith('x'));
  let compared = 0;
  for (let round = 0; round < 30; round++) {
    const file = {
      path: cases[0]!.path,
      text: range(4)
        .map(() => random.pick(cases).text)
        .join('\n'),
    };
    const original = await parse(file);
    for (let edit = 0; edit < 10; edit++) {
      const at = random.below(file.text.length);
      const lineStart = file.text.lastIndexOf('\n', at) + 1;
      const [start, end] = random.pick([
        [at, at + random.below(3)],
        [lineStart, lineStart],
        [lineStart, file.text.indexOf('\n', at + random.below(200)) + 1 || at],
      ]);
      const edited = { ...file, text: file.text.slice(0, start) + random.pick(TYPED) + file.text.slice(end) };
      const [reused, fresh] = [await parse(edited, original), await parse(edited)];
      expect(reused.errorLine === undefined, edited.text).toBe(fresh.errorLine === undefined);
      if (fresh.errorLine !== undefined) continue;
      expect(reused.functions, edited.text).toEqual(fresh.functions);
      compared++;
    }
  }
  expect(compared).toBeGreaterThan(50);
});
