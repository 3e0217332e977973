import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.js';
import {
  analyse,
  languageById,
  languageOfPath,
  parse,
  programOf,
  selectFunctions,
} from '../../src/languages/index.js';
import { listSites } from '../../src/transforms/index.js';

async function sourcesIn(path: string, text: string, language?: string): Promise<string[]> {
  const parsed = await parse({ path, text, language });
  return parsed.functions.map((fn) => programOf(parsed, fn).source);
}

describe('the functions of a file', () => {
  test('Python: nested ones too, without decorators', async () => {
    const text = 'class A:\n  @cached\n  async def __init__(self):\n    def inner(): pass\n';
    expect(await sourcesIn('a.py', text)).toEqual([
      'async def __init__(self):\n    def inner(): pass',
      'def inner(): pass',
    ]);
    expect((await parse({ path: 'a.py', text })).functions).toMatchObject([
      { name: '__init__', line: 3, isConstructor: true },
      { name: 'inner', line: 4, isConstructor: false },
    ]);
  });

  test('Java: those with a name and a body', async () => {
    const text = 'abstract class A { public A() {} abstract int size(); void run() { go(x -> x); } }';
    expect(await sourcesIn('A.java', text)).toEqual(['public A() {}', 'void run() { go(x -> x); }']);
  });

  test('JavaScript: an expression is named by what holds it', async () => {
    const text =
      'const a = () => 1; x.b = function () {}; ({ c() {}, d: async () => {} }); list.map(() => 2);';
    expect(await sourcesIn('a.js', text)).toEqual([
      'a = () => 1',
      'x.b = function () {}',
      'c() {}',
      'd: async () => {}',
    ]);
  });

  test("the editor's identifier picks the grammar when the path does not", async () => {
    const text = 'const View = (p: Props) => <p>{p.text}</p>;';
    const parsed = await parse({ path: 'Untitled-1', text, language: 'typescriptreact' });
    expect([parsed.language.id, parsed.errorLine, parsed.functions[0]!.name]).toEqual([
      'typescript',
      undefined,
      'View',
    ]);
    expect(languageOfPath('a.CTS')).toBe(languageById('typescript'));
    expect(languageOfPath('a.rb')).toBeUndefined();
  });

  test('a file stays readable after many others have been parsed', async () => {
    const texts = Array.from({ length: 10 }, (_, index) => `def f(x${index}):\n  return x${index}\n`);
    const files = await Promise.all(texts.map((text) => parse({ path: 'a.py', text })));
    expect(files.map((file) => analyse(file, file.functions[0]!).variables[0]!.name)).toEqual(
      texts.map((_, index) => `x${index}`),
    );
  });
});

describe('selecting a function', () => {
  const text = 'function outer() {\n  const inner = () => 1;\n}\nfunction a() {} function b() {}\n';
  const select = async (selector: object) =>
    selectFunctions(await parse({ path: 'a.js', text }), selector).map(({ name }) => name);

  test.each([
    [{}, ['outer', 'inner', 'a', 'b']],
    [{ function: 'b' }, ['b']],
    [{ line: 2 }, ['inner']],
    [{ line: 2, function: 'outer' }, ['outer']],
    [{ line: 4, offset: text.indexOf('b()') }, ['b']],
  ])('%j gives %j', async (selector, names) => {
    expect(await select(selector)).toEqual(names);
  });

  test('says what it could not find', async () => {
    await expect(select({ function: 'b', line: 1 })).rejects.toThrow('a.js: no function named b at line 1');
  });
});

describe('bad input', () => {
  test.each(
    [
      ['a.rb', 'def f; end', 'unsupported language'],
      ['a.py', 'def f():\0', 'binary'],
      ['a.py', '#'.repeat(10_000_001), 'larger than the limit'],
      ['a.js', '['.repeat(5_000_000), 'open at once'],
      ['a.js', `f = ${'() => '.repeat(5000)}1`, 'functions nest deeper'],
      ['a.py', `def f(x):\n  return ${'('.repeat(20_000)}x${')'.repeat(20_000)}`, 'nests deeper'],
    ].map(([path, text, cause]) => ({ path: path!, text: text!, cause: cause! })),
  )('gets one message: $cause', async ({ path, text, cause }) => {
    const error: unknown = await listSites({ path, text }).catch((thrown: unknown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect((error as Error).message).toMatch(new RegExp(`^${path}: .*${cause}.*$`));
  });

  test('code too dense to parse is refused, and the next file is read', async () => {
    await expect(parse({ path: 'a.js', text: `[${'1,'.repeat(4_000_000)}]` })).rejects.toThrow(
      /^a\.js: too much code/,
    );
    expect(await sourcesIn('b.js', 'function f() {}')).toEqual(['function f() {}']);
  });

  test.each([
    ['a.ts', "export type * from 'a';\nexport type * as b from 'b';\nfunction f(x) { return x; }"],
    [
      'a.ts',
      'interface A<in out T, /** */ out U = 1, in V> {}\nfunction f(x) { return x<typeof import("a")>(); }',
    ],
    [
      'A.java',
      'class A { int f(S s) { return switch (s) { case S.P(int x) -> x; case final T t -> 0; }; } }',
    ],
    ['a.py', `def f(x):\n${'    # g(x)\n\n'.repeat(20_000)}    return x\n`],
  ])('%s: valid code that the grammar cannot take as it is (%#)', async (path, text) => {
    const { functions, errorLine } = await listSites({ path, text });
    expect([errorLine, functions[0]!.sites.length > 0]).toEqual([undefined, true]);
  });

  test.each([
    ['a.py', 'def a(x):\n  return x\ndef bad(x):\n  y = (x +\n  return y\ndef b(x):\n  return x\n'],
    ['a.py', 'def a(x):\n  return x\n\ndef bad(x):\npass\ndef b(x):\n  return x\n'],
    [
      'A.java',
      'class A {\nint a(int x) { return x; }\nint bad(int x) {\nreturn x +; }\nint b(int x) { return x; } }',
    ],
    ['a.py', 'def a(x):\n  return x\ndef bad(x):\n  g(x, [1\n  return x\ndef b(x):\n  return x\n'],
    [
      'A.java',
      'class A {\n int a(int x) { return x; }\n void bad(int x) {\n  if (x > 0) {\n }\n int b(int x) { return x; }\n}',
    ],
    ['a.js', 'class A {\n a(x) { return x; }\n bad(x) {\n  g("x);\n  }\n }\n b(x) { return x; }\n}'],
    ['a.ts', 'function a(x) { return x; }\n\nfunction bad(x) {\nreturn x +; }\nfunction b(x) { return x; }'],
  ])('%s: a syntax error costs only its function', async (path, text) => {
    const { functions } = await listSites({ path, text });
    expect(functions.map(({ name, sites }) => [name, sites.length > 0])).toEqual([
      ['a', true],
      ['bad', false],
      ['b', true],
    ]);
    await expect(listSites({ path, text }, { function: 'bad' })).rejects.toThrow(
      `${path}: bad has a syntax error at line 4`,
    );
  });

  test.each([
    ['a.py', 'def a(x):\n  return x\n', 'y = g(1, [\n', 'def b(x):\n  return x\n'],
    ['a.py', 'def a(x):\n  return x\n', 'def half(x, \n', 'def b(x):\n  return x\n'],
    [
      'A.java',
      'class A {\n int a(int x) { return x; }\n',
      ' int y = g(new int[] {1,\n',
      ' int b(int x) { return x; }\n}',
    ],
    [
      'A.java',
      'class A {\n int a(int x) { return x; }\n',
      ' void half(int x) {\n',
      ' int b(int x) { return x; }\n}',
    ],
    ['a.ts', 'function a(x) {\n return x; }\n', 'const y = g({ z: [\n', 'function b(x) { return x; }'],
  ])('%s: a half-typed line between functions costs neither (%#)', async (path, above, line, below) => {
    const { functions, errorLine } = await listSites({ path, text: above + line + below });
    expect(functions.filter(({ sites }) => sites.length > 0).map(({ name }) => name)).toEqual(['a', 'b']);
    expect(errorLine).toBe(3);
  });

  test.each(['const a = (x) => x.y\n  .map(x,\n', 'const a = (x) => x.y\n  // Then:\n  .map(x,\n'])(
    'a half-typed line that goes on from a function is a part of it (%#)',
    async (above) => {
      const { functions } = await listSites({ path: 'a.js', text: `${above}function b(x) { return x; }` });
      expect(functions.filter(({ sites }) => sites.length > 0).map(({ name }) => name)).toEqual(['b']);
    },
  );

  test('a byte order mark, CRLF, tabs and emoji give the sites of the clean file', async () => {
    const text =
      'def f(xs):\n    s = "a"  # b\n    n = 0\n    for x in xs:\n        n += 1\n    return s, n\n';
    const odd = `\ufeff${text.replaceAll('\n', '\r\n').replaceAll('    ', '\t').replace('"a"', '"🌲"')}`;
    expect(await listSites({ path: 'a.py', text: odd })).toEqual(await listSites({ path: 'a.py', text }));
  });
});
