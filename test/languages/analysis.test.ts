import { expect, test } from 'vitest';
import { analyse, dependenceGraph, parse } from '../../src/languages/index.js';

async function firstFunction(path: string, text: string) {
  const parsed = await parse({ path, text });
  return analyse(parsed, parsed.functions[0]!);
}

/** Each source marks a use of `x` with the number of its variable, or with 0 when it has none in the function. */
test.each([
  ['a.py', 'def f(x1=x0):\n  return [x2 for x2 in x1], lambda x3: x3, [(x1 := y) for y in z]'],
  [
    'a.py',
    'def f():\n  x1 = 1\n  class A:\n    x2 = 2\n    def g(self): return x1\n  def h():\n    global x0\n    x0 = 3',
  ],
  [
    'a.js',
    'function f(a = x0) { x1; { let x2; x2; } if (a) { var x1; } try {} catch (x3) { return { x3 }; } }',
  ],
  ['a.ts', 'function f(x1: T): x1 is U { type F = (x2: typeof y) => typeof x2; let z: typeof x1.a; }'],
  [
    'A.java',
    'class A { int f() { x0++; { int x1 = 0; x1++; } if (!(o instanceof T x2)) return x0; return x2; } }',
  ],
])('%s: the variables of %j', async (path, marked) => {
  const fn = await firstFunction(path, marked.replace(/\bx\d/g, 'x'));
  const uses = fn.referencesIn(fn.node).filter(({ name }) => name === 'x');
  const variables = [...new Set(uses.flatMap(({ binding }) => binding ?? []))];
  expect(uses.map(({ binding }) => `x${binding ? variables.indexOf(binding) + 1 : 0}`)).toEqual(
    marked.match(/\bx\d/g),
  );
});

test('the dependence graph has an edge of each kind, and none between independent statements', async () => {
  const text = 'def f(a):\n b = a\n c = 1\n a = b\n if c:\n  c = 2\n return a\n';
  const { statements, edges } = dependenceGraph(await firstFunction('a.py', text));
  const lineOf = (statement: (typeof statements)[number]) => statements.indexOf(statement) + 2;
  expect(
    edges
      .map(({ from, to, kind, name = '' }) => `${lineOf(from)}>${lineOf(to)} ${kind} ${name}`.trim())
      .sort(),
  ).toEqual([
    '2>4 read-after-write b',
    '2>4 write-after-read a',
    '2>7 control',
    '3>5 read-after-write c',
    '3>5 write-after-write c',
    '3>7 control',
    '4>7 control',
    '4>7 read-after-write a',
    '5>6 control',
    '5>7 control',
  ]);
});
