// The rules that running a case cannot show: what is proved rather than merely refused, and why.
import { expect, test } from 'vitest';
import type { Kind } from '../../src/core/kinds.js';
import { listSites } from '../../src/transforms/index.js';

type Row = [kind: Kind, path: string, text: string, verdict: 'proved' | RegExp];

const java = (body: string) => `class A {\n${body}\n}`;

test.each<Row>([
  ['rename-local', 'a.py', 'def f(df):\n x = 1\n return df.query("a > @x")', /^its name appears in a string/],
  ['rename-local', 'a.py', 'def f():\n "Gives x."\n x = 1\n return x', 'proved'],
  ['rename-local', 'a.py', 'def f(o):\n x = vars(o)\n return x', 'proved'],
  ['rename-local', 'a.py', 'def f():\n x = 1\n return t"{x}"', /^a template string/],
  ['rename-local', 'a.js', 'function f() { var arguments; return arguments; }', /^every function has/],
  ['alias-parameter', 'a.py', 'def f(x): return [d.query("@x") for d in g() if x]', /^its name appears/],
  ['alias-parameter', 'a.py', 'def f(x): return [d for d in g() if x], "x"', 'proved'],
  ['alias-parameter', 'a.ts', 'function f(x: number): void { (<any>x) = 1; g(x); }', /^it is assigned/],
  ['alias-parameter', 'a.ts', 'function f(x: number): number { return 1 + x!++; }', /^it is assigned/],
  ['loop-exchange', 'a.py', 'if a: from b import*\ndef f():\n while g():\n  h()', /may not be the builtin/],
  ['rename-local', 'a.js', 'function f(o) { let x; with (o) return x; }', /^`with`/],
  ['rename-local', 'A.java', java('void f() { int x = 1; new B() { int y = x; }; }'), /may inherit a field/],
  ['rename-parameter', 'a.py', 'def f(x): return x', /^unproven: a caller may pass it by keyword/],
  ['rename-parameter', 'a.py', 'def f(*rest): return rest', 'proved'],
  ['rename-parameter', 'a.py', 'def f():\n def g(x): return x\n return g(1)', 'proved'],
  ['rename-parameter', 'a.py', 'def f():\n def g(x): return x\n return g', /^unproven/],
  ['rename-parameter', 'a.py', '@inject\ndef f(x, /): return x', /^unproven: a decorator/],
  ['rename-parameter', 'A.java', java('void f(@PathVariable int id) {}'), /^unproven: an annotation/],
  ['rename-parameter', 'A.java', java('@Override void f(int id) {}'), 'proved'],
  ['alias-parameter', 'a.py', 'def f(x): return x, "x"', 'proved'],
  ['alias-parameter', 'a.js', 'function f(x) { arguments[0] = 1; return x; }', /^`arguments`/],
  ['alias-parameter', 'a.js', 'function f(x) { x = 2; return f.arguments[0]; }', /^`arguments`/],
  ['alias-parameter', 'a.js', 'function f(call) { return call.arguments[0]; }', 'proved'],
  ['alias-parameter', 'a.py', 'def f(x):\n x = g(x)\n del x', 'proved'],
  ['loop-exchange', 'a.py', 'def f(d):\n for k, v in d.items():\n  g(k, v)', 'proved'],
  ['loop-exchange', 'a.ts', 'function f(a: number[]) { for (let i = 0; i < 2; i++) a.push(i); }', 'proved'],
  ['loop-exchange', 'a.ts', 'function f() { for (let i = 0; i < 2; i++) process.exit(1); }', /unreachable/],
  ['rename-local', 'a.py', 'def f():\n x = 1\n return g().f_back.f_locals', /^the file reads variables/],
  ['rename-local', 'a.py', 'def f():\n x = 1\n return dir()', /^`dir` reads/],
  ['rename-field', 'a.js', 'class A { f() { this.size = 1; } }', /^unproven: code in other files/],
  ['reorder', 'a.py', 'def f(xs):\n n = len(xs)\n seen = set()', 'proved'],
  ['reorder', 'a.py', 'def f():\n a = g()\n b = h()', /^unproven: both statements/],
  ['reorder', 'a.py', 'def f(xs):\n xs.append(1)\n n = xs', /read-after-write dependence on `xs`/],
  ['reorder', 'A.java', java('void f(int a, int b) {\na += 2 * b;\ng();\n}'), 'proved'],
  ['reorder', 'a.js', 'function f() {\ntry {\ng();\nconst a = [];\n} finally {}\n}', 'proved'],
  ['loop-exchange', 'a.js', 'function f() { while (g()) { if (h()) continue; } }', 'proved'],
  [
    'loop-exchange',
    'A.java',
    java('void f() { for (int i = 0; i < 2; i++) { while (g()) continue; } }'),
    'proved',
  ],
])('%s in %s: %j', async (kind, path, text, verdict) => {
  const { sites, refused } = (await listSites({ path, text }, { kinds: [kind] })).functions.at(-1)!;
  if (verdict === 'proved') expect([sites.length > 0, refused]).toEqual([true, []]);
  else expect([sites, refused[0]?.reason]).toEqual([[], expect.stringMatching(verdict)]);
});
