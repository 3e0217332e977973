import { describe, expect, test } from 'vitest';
import { LANGUAGES } from '../../src/languages/index.js';
import { listSites, perturb } from '../../src/transforms/index.js';
import { casesOf, type Case } from './cases.js';
import { outputsOf } from './runners.js';

const VARIANTS = 4;
const SPARE_WORDS = Array.from({ length: 80 }, (_, index) => `spare${index}`);
const READS_NAMES = /\b(eval|exec|locals|vars|_getframe)\(/;

/** The file's own words are on offer as new names, so that a missing check for a collision shows. */
async function variantsOf(original: Case): Promise<Case[]> {
  const words = [...new Set(original.text.match(/[A-Za-z_]\w*/g)), ...SPARE_WORDS];
  const mixed = await perturb(original, { k: 'all', count: VARIANTS, seed: 1, words });
  // New lines keep statements apart, which would hide those that join once they are moved.
  const moved = await perturb(original, {
    k: 'all',
    kinds: ['reorder', 'loop-exchange', 'branch-swap'],
    words,
  });
  const variants = [...mixed.variants, ...moved.variants.filter(({ edits }) => edits.length > 0)];
  expect(
    variants.flatMap(({ withheld }) => withheld ?? []),
    original.path,
  ).toEqual([]);
  return variants.map(({ source }) => ({ ...original, text: source }));
}

describe.each(LANGUAGES.map(({ id }) => id))('the %s cases', (language) => {
  const cases = casesOf(language);

  test('print the same with every proved edit made, and the validator rejects none', async () => {
    const variants = (await Promise.all(cases.map(variantsOf))).flat();
    const outputs = await outputsOf(language, variants);
    for (const [index, { text, output }] of variants.entries())
      expect.soft(outputs[index], text).toBe(output);
  });

  test.each(cases.filter(({ text }) => !READS_NAMES.test(text)))(
    '$path offers its safe rename',
    async (file) => {
      const { functions } = await listSites(file, { function: 'target', kinds: ['rename-local'] });
      expect(functions[0]!.sites.map(({ name }) => name)).toContain('plain');
    },
  );
});
