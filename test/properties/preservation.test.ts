import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { EXTENSIONS, Runner, type LanguageId } from '../../bench/preservation/runners/runner.js';
import { Tally } from '../../bench/preservation/tally.js';
import { KINDS, type Kind } from '../../src/core/kinds.js';
import { languageById } from '../../src/languages/index.js';
import { defaultWords, perturb } from '../../src/transforms/index.js';
import { printProgram } from './printer.js';
import { programs, type Program } from './program.js';
import { java } from './syntax/java.js';
import { javascript, typescript } from './syntax/javascript.js';
import { python } from './syntax/python.js';
import type { Syntax } from './syntax/syntax.js';

/** For a longer hunt: `PROPERTY_RUNS=500 PROPERTY_SEED=7 npx vitest run test/properties --testTimeout=0`. */
const SEARCH = {
  numRuns: Number(process.env.PROPERTY_RUNS ?? 20),
  seed: Number(process.env.PROPERTY_SEED ?? 1),
};

const CASES: { language: LanguageId; syntax: Syntax; unproven: Kind[] }[] = [
  { language: 'python', syntax: python, unproven: ['insert-print', 'rename-field'] },
  { language: 'java', syntax: java, unproven: ['insert-print', 'rename-field'] },
  { language: 'javascript', syntax: javascript, unproven: ['insert-print'] },
  { language: 'typescript', syntax: typescript, unproven: ['insert-print'] },
];

test.each(CASES)(
  'no proved edit changes what a $language program prints',
  async ({ language, syntax, unproven }) => {
    const runner = new Runner(language);
    onTestFinished(() => runner.close());
    const tally = new Tally();

    async function behavesAlike(program: Program, seed: number) {
      const { subject, driver } = printProgram(program, syntax);
      const original = await runner.run(subject + driver);
      expect(original.error, subject).toBeUndefined();
      expect(original.output).toMatch(/^(returned|threw) /m);

      // The program's own words invite every capture, but run out before the sites do.
      const ownWords = [...new Set((subject + driver).match(/[A-Za-z]\w*/g))];
      for (const words of [ownWords, defaultWords(languageById(language)!)]) {
        const file = { path: `subject${EXTENSIONS[language]}`, text: subject };
        const variant = (await perturb(file, { k: 'all', seed, words })).variants[0]!;
        const both = `${subject}\nbecame\n\n${variant.source}`;
        tally.add(variant);
        expect(variant.withheld, both).toBeUndefined();
        expect(await runner.run(variant.source + driver), both).toEqual(original);
        expect(new Set(variant.source.match(/\r?\n/g)), both).toEqual(new Set([program.lineEnd]));
      }
    }

    await fc.assert(fc.asyncProperty(programs, fc.nat(), behavesAlike), SEARCH);
    expect(KINDS.filter((kind) => tally.byKind.has(kind))).toEqual(
      KINDS.filter((kind) => !unproven.includes(kind)),
    );
  },
);
