import { describe, expect, test } from 'vitest';
import type { Kind } from '../../src/core/kinds.js';
import type { SourceFile } from '../../src/core/source.js';
import { parse, programOf, type Node } from '../../src/languages/index.js';
import { code, type Code } from '../../src/languages/rewrite.js';
import {
  applyPicks,
  compatible,
  defaultWords,
  findSites,
  perturb,
  renderFunction,
  validate,
  type Pick,
} from '../../src/transforms/index.js';
import { PlannedSite } from '../../src/transforms/planned-site.js';
import { SAMPLES } from './samples.js';

async function open(file: SourceFile) {
  const parsed = await parse(file);
  const fn = parsed.functions[0]!;
  const { sites } = findSites(parsed, fn, { allowUnproven: true });
  const pick = (kind: Kind, choice: string | number, name?: string): Pick => ({
    site: sites.find((site) => site.kind === kind && (name === undefined || site.name === name))!,
    choice,
  });
  return { parsed, fn, sites, pick };
}

describe.each(Object.entries(SAMPLES))('%s', (_language, sample) => {
  test('every compatible pair renders to what the validator accepts, with its words in the holes', async () => {
    const { parsed, fn, sites } = await open(sample);
    const picks = sites.map((site, index) => ({ site, choice: site.takesWord ? `word${index}` : 0 }));
    const pairs = picks.flatMap((a, index) => picks.slice(0, index).map((b) => [a, b] as const));
    for (const pair of pairs.filter(([a, b]) => compatible(a, b))) {
      const { source, holes } = renderFunction(parsed, fn, pair);
      const result = await validate(parsed, pair);
      expect(result.valid ? programOf(result.parsed, result.locate(fn)).source : result.reason).toBe(source);
      for (const [index, { site, choice }] of pair.entries()) {
        const found = site.takesWord ? Array.from(source.matchAll(new RegExp(`\\b${choice}\\b`, 'g'))) : [];
        expect(holes[index]).toEqual(
          found.map(({ 0: word, index: start }) => ({ start, end: start + word.length })),
        );
      }
    }
  });

  test('new lines follow the line ends and the indentation of the file', async () => {
    const unit = /\n( +)/.exec(sample.text)![1]!;
    const text = sample.text.replaceAll(unit, '\t').replaceAll('\n', '\r\n');
    const { variants } = await perturb({ ...sample, text }, { k: 'all', allowUnproven: true });
    expect(variants[0]!.source).not.toMatch(/[^\r]\n|\r[^\n]|\n\t* /);
  });

  test('seeds repeat, and single edits spread over the kinds', async () => {
    const draw = (seed: number) => perturb(sample, { function: 'count', count: 60, seed });
    const { variants } = await draw(1);
    expect(await draw(1)).toEqual({ variants });
    expect(await draw(2)).not.toEqual({ variants });
    expect(variants.every(({ edits }) => edits.length === 1)).toBe(true);
    expect(new Set(variants.map(({ edits }) => edits[0]!.kind)).size).toBeGreaterThanOrEqual(9);
  });
});

describe('a word', () => {
  const file = {
    path: 'a.py',
    text: 'def f(size, /):\n    total = len(size)  # the sum\n    return total\n',
  };

  test('is accepted only if it is a legal name that the code does not use', async () => {
    const { site } = (await open(file)).pick('rename-local', '');
    const words = ['sum', 'größe', 'len', 'size', 'total', 'f', 'class', '1st', 'a b', '', '__x', 'ﬁrst'];
    expect(words.filter((word) => site.takesWord && site.accepts(word))).toEqual(['sum', 'größe']);
    expect(site.takesWord && site.occurrences).toEqual([
      { start: 20, end: 25 },
      { start: 60, end: 65 },
    ]);
  });

  test('names one variable, and a parameter is renamed or aliased but not both', async () => {
    const { pick } = await open(file);
    expect(compatible(pick('rename-local', 'a'), pick('alias-parameter', 'b'))).toBe(true);
    expect(compatible(pick('rename-local', 'a'), pick('insert-comment', 'a'))).toBe(true);
    expect(compatible(pick('rename-local', 'a'), pick('alias-parameter', 'a'))).toBe(false);
    expect(compatible(pick('rename-local', 'a'), pick('rename-local', 'b'))).toBe(false);
    expect(compatible(pick('rename-parameter', 'a'), pick('alias-parameter', 'b'))).toBe(false);
  });

  test("is spelled in the language's style by default", async () => {
    const wordsOf = async (sample: string) => defaultWords((await parse(SAMPLES[sample]!)).language);
    expect(await wordsOf('python')).toContain('file_name');
    expect(await wordsOf('java')).toContain('fileName');
  });
});

test('edits are described, and a shorthand keeps its property', async () => {
  const { parsed, pick } = await open({
    path: 'a.js',
    text: 'function f({ size }) {\n  return { size };\n}\n',
  });
  expect(applyPicks(parsed, [pick('rename-parameter', 'word')])).toEqual({
    source: 'function f({ size: word }) {\n  return { size: word };\n}\n',
    edits: [{ kind: 'rename-parameter', line: 1, from: 'size', to: 'word', proven: true }],
  });
});

test('a nested function has its own sites, and the outer one does not repeat them', async () => {
  const { parsed, sites } = await open({
    path: 'a.js',
    text: 'function f(a) { g((b) => b); function h(c) { return a + c; } }',
  });
  const inner = findSites(parsed, parsed.functions[1]!).sites;
  const renamed = (found: typeof sites) =>
    found.filter(({ kind }) => kind === 'rename-parameter').map(({ name }) => name);
  expect([renamed(sites), renamed(inner)]).toEqual([['a', 'b'], ['c']]);
});

describe('the validator, given words that the sites would not accept', () => {
  const file = {
    path: 'a.py',
    text: 'def f(size):\n    total = len(size)\n    other = 2\n    return total\n',
  };

  test.each<[string, Kind, string, RegExp]>([
    ['a rename that captures a builtin', 'rename-local', 'len', /`len` does not mean/],
    ['a rename that merges two variables', 'rename-local', 'other', /`other` does not mean/],
    ['a keyword', 'rename-local', 'not', /no longer parses/],
    ['dead code that makes a builtin local', 'insert-dead-code', 'len', /`len` does not mean/],
    ['dead code that assigns a parameter', 'insert-dead-code', 'size', /new code uses the variable `size`/],
    ['an alias that is an existing variable', 'alias-parameter', 'total', /`total` does not mean/],
  ])('rejects %s', async (_what, kind, word, reason) => {
    const { parsed, pick } = await open(file);
    const result = await validate(parsed, [pick(kind, word)]);
    expect(result.valid ? 'accepted' : result.reason).toMatch(reason);
  });
});

describe('the validator, given a rewrite that no transform would make', () => {
  const braced = (condition: string) => `{ if (${condition}) { a = b; } else { b = a; } }`;
  const python = (condition: string) =>
    `def f(a, b):\n    if ${condition}:\n        a = b\n    else:\n        b = a\n`;
  const bang = (condition: Node) => code`!${condition}`;

  test.each<[string, string, string, (condition: Node) => Code]>([
    ['a.js', `function f(a, b) ${braced('a && b')}`, 'a && b', bang],
    ['a.ts', `function f(a: A, b: A) ${braced('a && b!.c')}`, 'a && b!.c', bang],
    ['A.java', `class A { void f(int a, int b) ${braced('a < b')} }`, 'a < b', bang],
    ['a.py', python('a or b'), 'a or b', (condition) => code`not ${condition}`],
    ['a.py', python('a or b'), 'a or b', (condition) => code`${condition} and True`],
  ])('rejects one that regroups a condition in %s', async (path, text, written, wrapped) => {
    const { parsed, pick } = await open({ path, text });
    const { fn } = PlannedSite.of(pick('branch-swap', 0).site);
    const [condition] = fn.node.filter((node) => node.text === written);
    const faultIn = async (parts: Code) => {
      const rewrites = () => [{ span: condition!, parts }];
      const site = new PlannedSite('branch-swap', 1, undefined, true, fn, { rewrites });
      const result = await validate(parsed, [{ site, choice: 0 }]);
      return result.valid ? undefined : result.reason;
    };
    expect(await faultIn(wrapped(condition!))).toBe(`in f, \`${written}\` is no longer read as one piece`);
    expect(await faultIn(code`(${condition!})`)).toBeUndefined();
  });

  test.each([
    ['a.ts', `function f(a: A, b: A) ${braced('a!.b()')}`, '!(a!.b())'],
    ['a.ts', `function f(a: A, b: A) ${braced('a.f<A>(b).c')}`, '!(a.f<A>(b).c)'],
    ['a.py', 'def f(a, b):\n    for x in a, b:\n        print(x)\n', 'iter((a, b))'],
    ['a.js', 'function f(a) {\n  for (; a(); ) a() // note\n  a()\n}', 'while (a()) a() // note\n'],
    [
      'a.ts',
      'function f(a: A) {\n  if (a) { a.x(); } else { a.y(); } /* note */\n}',
      '{ a.x(); } /* note */\n',
    ],
    [
      'a.ts',
      'function f(a: A) {\n  if (a) { return 1 } else { return 2 } // note\n}',
      'else { return 1 } // note\n',
    ],
  ])('accepts what a transform makes of brackets and comments in %s', async (path, text, expected) => {
    const { variants } = await perturb({ path, text }, { kinds: ['branch-swap', 'loop-exchange'] });
    expect(variants[0]!.withheld).toBeUndefined();
    expect(variants[0]!.source).toContain(expected);
  });
});
