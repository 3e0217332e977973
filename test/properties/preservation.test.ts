import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { EXTENSIONS, Runner, type LanguageId } from '../../bench/preservation/runners/runner.js';
import { Tally } from '../../bench/preservation/tally.js';
import { KINDS, type Kind } from '../../src/core/kinds.js';
import { languageById } from '../../src/languages/index.js';
import { defaultWords, perturb, type SiteOptions } from '../../src/transforms/index.js';
import { printProgram } from './printer.js';
import { programs } from './program.js';
import { java } from './syntax/java.js';
import { javascript, typescript } from './syntax/javascript.js';
import { python } from './syntax/python.js';
import type { Syntax } from './syntax/syntax.js';

/** For a longer hunt: `PROPERTY_RUNS=500 PROPERTY_SEED=7 npx vitest run test/properties`. */
const SEARCH = {
  numRuns: Number(process.env.PROPERTY_RUNS ?? 20),
  seed: Number(process.env.PROPERTY_SEED ?? 1),
};

const OUTPUT_CHANGED = 'the output changed';

interface Case {
  language: LanguageId;
  syntax: Syntax;
  /** The kinds that are never proved in the language. */
  unproven: Kind[];
}

const CASES: Case[] = [
  { language: 'python', syntax: python, unproven: ['insert-print', 'rename-field'] },
  { language: 'java', syntax: java, unproven: ['insert-print', 'rename-field'] },
  { language: 'javascript', syntax: javascript, unproven: ['insert-print'] },
  { language: 'typescript', syntax: typescript, unproven: ['insert-print'] },
];

function behavesAlike({ language, syntax }: Case, tally: Tally, options: SiteOptions = {}) {
  const runner = new Runner(language);
  onTestFinished(() => runner.close());
  return fc.asyncProperty(programs, fc.nat(), async (program, seed) => {
    const { subject, driver } = printProgram(program, syntax);
    const original = await runner.run(subject + driver);
    expect(original.error, subject).toBeUndefined();
    expect(original.output).toMatch(/^(returned|threw) /m);

    // The program's own words invite every capture, but run out before the sites do.
    const ownWords = [...new Set((subject + driver).match(/[A-Za-z]\w*/g))];
    for (const words of [ownWords, defaultWords(languageById(language)!)]) {
      const file = { path: `subject${EXTENSIONS[language]}`, text: subject };
      const variant = (await perturb(file, { ...options, k: 'all', seed, words })).variants[0]!;
      const both = `${subject}\nbecame\n\n${variant.source}`;
      tally.add(variant);
      expect(variant.withheld, both).toBeUndefined();
      expect(new Set(variant.source.match(/\r?\n/g)), both).toEqual(new Set([program.lineEnd]));
      const edited = await runner.run(variant.source + driver);
      expect(edited.error, both).toBeUndefined();
      expect(edited.output, `${OUTPUT_CHANGED} when\n${both}`).toBe(original.output);
    }
  });
}

describe.each(CASES)('$language', (subject) => {
  test('no proved edit changes what a program prints, and each proved kind is made', async () => {
    const tally = new Tally();
    await fc.assert(behavesAlike(subject, tally), SEARCH);
    const proved = KINDS.filter((kind) => !subject.unproven.includes(kind));
    expect(new Set(tally.byKind.keys())).toEqual(new Set(proved));
  });

  test('the programs are sharp enough to catch an unproven reordering', async () => {
    const property = behavesAlike(subject, new Tally(), { kinds: ['reorder'], allowUnproven: true });
    const { errorInstance } = await fc.check(property, { ...SEARCH, endOnFailure: true });
    expect(String(errorInstance)).toContain(OUTPUT_CHANGED);
  });
});
