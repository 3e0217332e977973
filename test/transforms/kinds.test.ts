import { describe, expect, test } from 'vitest';
import { KINDS, type Kind } from '../../src/core/kinds.js';
import { LANGUAGES } from '../../src/languages/index.js';
import { listSites, perturb } from '../../src/transforms/index.js';
import { outputsOf } from './runners.js';
import { SAMPLE_OUTPUT, SAMPLES } from './samples.js';

/** Every language has every kind. These are the ones that it never proves. */
const UNPROVEN: Record<string, Kind[]> = {
  python: ['rename-field', 'insert-print'],
  java: ['rename-field', 'insert-print'],
  javascript: ['insert-print'],
  typescript: ['insert-print'],
};

describe.each(LANGUAGES.map(({ id }) => id))('%s', (language) => {
  const sample = SAMPLES[language]!;
  const unproven = UNPROVEN[language]!;
  const listing = async (allowUnproven: boolean) =>
    (await listSites(sample, { function: 'count', allowUnproven })).functions[0]!;

  test('offers its proved kinds by default, and says why the others are unproven', async () => {
    const { sites, refused } = await listing(false);
    expect(new Set(sites.map(({ kind }) => kind))).toEqual(
      new Set(KINDS.filter((kind) => !unproven.includes(kind))),
    );
    expect(sites.every(({ proven }) => proven)).toBe(true);
    for (const kind of unproven)
      expect(refused.find((refusal) => refusal.kind === kind)?.reason).toMatch(/^unproven: \w/);
  });

  test('offers the rest when allowed, marked unproven', async () => {
    const { sites } = await listing(true);
    expect(new Set(sites.filter(({ proven }) => !proven).map(({ kind }) => kind))).toEqual(new Set(unproven));
  });

  test('each kind alone changes the text, and only a print changes the output', async () => {
    const variants = [];
    for (const kind of KINDS) {
      const options = { function: 'count', kinds: [kind], allowUnproven: true, words: ['word'] };
      const { source, edits } = (await perturb(sample, options)).variants[0]!;
      expect(edits).toMatchObject([{ kind }]);
      expect(source).not.toBe(sample.text);
      variants.push({ path: sample.path, text: source });
    }
    const outputs = await outputsOf(language, variants);
    expect(KINDS.filter((_, index) => outputs[index] !== SAMPLE_OUTPUT)).toEqual(['insert-print']);
    expect(outputs[KINDS.indexOf('insert-print')]!.replaceAll('word\n', '')).toBe(SAMPLE_OUTPUT);
  });
});
