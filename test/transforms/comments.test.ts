// Grammars hang comments on whichever node is open, so an edit that moves a node can take one along.
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.js';
import type { SourceFile } from '../../src/core/source.js';
import { LANGUAGES, parse } from '../../src/languages/index.js';
import { listSites, perturb } from '../../src/transforms/index.js';
import { casesOf } from './cases.js';
import { outputsOf } from './runners.js';
import { SAMPLES } from './samples.js';

/** For a longer hunt: `PROPERTY_SEED=7 npx vitest run test/transforms/comments`. */
const SEED = Number(process.env.PROPERTY_SEED ?? 1);
const MOVES = ['reorder', 'loop-exchange', 'branch-swap'] as const;

/** The file with lines joined, and comments after many of its tokens, where that cannot change what it does. */
async function commented(file: SourceFile, random: Random): Promise<SourceFile> {
  const { syntax, language } = await parse(file);
  const isPython = language.id === 'python';
  const root = syntax.parserTree().rootNode;
  const strings = root.descendantsOfType([
    'string',
    'string_literal',
    'template_string',
    'regex',
    'jsx_element',
  ]);
  const lineComment = isPython ? ' # else:' : ' // else };';
  const text = file.text.replace(
    /(\w+|[(){};,:])(\r?\n)?/g,
    (found, token: string, lineEnd: string | undefined, start: number) => {
      const end = start + token.length;
      const leaf = root.descendantForIndex(start, end)!;
      const isInString = strings.some(({ startIndex, endIndex }) => startIndex <= start && start < endIndex);
      if (isInString || leaf.endIndex !== end || leaf.type.includes('comment')) return found;
      // On one line, a comment that is moved has code after it.
      if (!isPython && /[{;]/.test(token) && random.below(3)) return token;
      if (random.below(3) && token !== '}') return found;
      if (lineEnd) return `${token}${lineComment}${lineEnd}`;
      if (isPython) return token;
      return /[{,]/.test(token) ? `${token}${lineComment}\n` : `${token} /* else } */`;
    },
  );
  return { path: file.path, text };
}

describe.each(LANGUAGES.map(({ id }) => id))('%s with comments everywhere', (language) => {
  test('prints the same after its edits, and the validator rejects none', async () => {
    const random = new Random(SEED);
    const pairs: [SourceFile, SourceFile][] = [];
    for (const plain of [SAMPLES[language]!, ...casesOf(language)]) {
      const file = await commented(plain, random);
      for (const kinds of [MOVES, undefined]) {
        const [variant] = (await perturb(file, { k: 'all', kinds, seed: SEED })).variants;
        expect.soft(variant!.withheld, file.text).toBeUndefined();
        if (variant!.edits.length) pairs.push([plain, { ...file, text: variant!.source }]);
      }
    }
    const originals = [...new Set(pairs.map(([plain]) => plain))];
    const outputs = await outputsOf(language, [...originals, ...pairs.map(([, edited]) => edited)]);
    pairs.forEach(([plain, { text }], i) =>
      expect.soft(outputs[originals.length + i], text).toBe(outputs[originals.indexOf(plain)]),
    );
  });
});

test('a semicolon in a comment does not end a statement', async () => {
  const text = 'function f(a) {\n  let b = a // copy;\n  let c = 1;\n  [a] = [2]\n  return [a, b, c]\n}\n';
  const { functions } = await listSites({ path: 'a.js', text }, { kinds: ['reorder'] });
  expect(functions[0]!.sites).toEqual([]);
  expect(functions[0]!.refused.map(({ reason }) => reason)).toContain(
    'without a semicolon, two lines would become one statement',
  );
});

test('a loop is seen never to end, however its `true` is spaced', async () => {
  const text =
    'function f(n: number) {\n  for (let i = 0; i < n; i++) {\n    while ( true /* for ever */ ) {}\n  }\n}\n';
  const { functions } = await listSites({ path: 'a.ts', text }, { kinds: ['loop-exchange'] });
  expect(functions[0]!.refused).toMatchObject([
    { line: 2, reason: 'the end of its body may be unreachable' },
  ]);
});

test.each([
  ['branch-swap', 'if (a)\n// @ts-expect-error\na = "x";\nelse\na = 2;'],
  ['branch-swap', '// @ts-expect-error\nif (a) { a = "x"; } else {\na = 2;\n}'],
  ['loop-exchange', 'for (let i = 0; i < 2; i++) {\na--;\n} // @ts-expect-error\na = "x";'],
  ['loop-exchange', 'for (let i = 0; i < 2; i++)\n// @ts-expect-error\na = "x";'],
  ['reorder', 'let d = 3\nlet e = 3 /* n */ // @ts-expect-error\nreturn d + e + a.missing'],
] as const)('%s does not part a directive from its line in %j', async (kind, body) => {
  const text = `function f(a: number) {\n${body}\n}\n`;
  const { functions } = await listSites({ path: 'a.ts', text }, { kinds: [kind] });
  expect(functions[0]!.sites).toEqual([]);
  expect(functions[0]!.refused[0]!.reason).toContain('directs the compiler');
});

test.each(['a.js', 'a.ts'])('an exchanged loop in %s keeps the comment after it', async (path) => {
  const text = 'function f(a) {\n  for (let i = 0; i < 2; i++) {\n    a--;\n  } // done\n  return a;\n}\n';
  const { variants } = await perturb({ path, text }, { kinds: ['loop-exchange'] });
  expect(variants[0]!.source).toContain('    i++;\n  } // done\n');
});
