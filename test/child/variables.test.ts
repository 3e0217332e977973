import { afterAll, describe, expect, it } from 'vitest';
import { predict } from '../../src/attack/index.js';
import { sensitivities } from '../../src/attack/sensitivity.js';
import { subjectOf } from '../../src/attack/subject.js';
import { variableAt } from '../../src/child/glance-jobs.js';
import { parse } from '../../src/languages/index.js';
import { loadModel } from '../../src/models/index.js';
import { findSites } from '../../src/transforms/index.js';

/** `|` marks the cursor. */
async function at(path: string, marked: string) {
  return variableAt(await parse({ path, text: marked.replace('|', '') }), marked.indexOf('|'), false);
}

describe('the variable at the cursor', () => {
  it.each([
    ['a.py', 'def f(size):\n    return size|\n', 'size'],
    ['a.py', 'def f():\n    total = 0\n    def g():\n        return |total\n    return g\n', 'total'],
    ['A.java', 'class A { int f(int |size) { return size; } }', 'size'],
    ['a.ts', 'class A { #size = 0; f() { return this.#si|ze; } }', '#size'],
  ])('belongs to f in %s: %j', async (path, marked, name) => {
    expect(await at(path, marked)).toMatchObject({ name, selector: { function: 'f' } });
  });

  it.each([
    ['a.py', 'def f():\n    x = 1\n    return eval("1") + |x\n', /eval/],
    ['a.py', 'def f():\n    return |LIMIT\n', /not a variable of this function/],
    ['a.js', 'class A { f() { this.|size = 1; } }', /^unproven/],
  ])('is refused with a reason in %s: %j', async (path, marked, reason) => {
    expect(await at(path, marked)).toHaveProperty('refusal', expect.stringMatching(reason));
  });

  it('is none on a keyword or outside a function', async () => {
    expect(await at('a.py', 'def f(x):\n    re|turn x\n')).toBeNull();
    expect(await at('a.py', '|x = 1\ndef f():\n    return x\n')).toBeNull();
  });

  it('is told apart from another of the same name', async () => {
    const text = 'function f() {\n  { let x = 1; g(x); }\n  { let x = 2; g(x); }\n}';
    const { parsed, fn } = await subjectOf({ path: 'a.js', text }, {});
    const { sites } = findSites(parsed, fn, { variableAt: text.lastIndexOf('x') });
    expect(sites.map(({ kind, line }) => [kind, line])).toEqual([['rename-local', 3]]);
  });
});

describe('sensitivity', async () => {
  const model = await loadModel('summarizer', { device: 'cpu', threads: 1 });
  afterAll(() => model.close());

  it('gives for each variable, once, the answers that its worst names really cause', async () => {
    const text =
      'function sum(items) { let total = 0; for (const item of items) total += item; return total; }';
    const found = await sensitivities(await subjectOf({ path: 'a.js', text }, {}), model);
    expect(found.map(({ name }) => name).sort()).toEqual(['item', 'items', 'total']);
    for (const { name, places, worst } of found) {
      const pattern = new RegExp(`\\b${name}\\b`, 'g');
      expect(places.map(({ start }) => start)).toEqual([...text.matchAll(pattern)].map(({ index }) => index));
      const { functions } = await predict(
        { path: 'a.js', text: text.replace(pattern, worst[0]!.name) },
        model,
      );
      expect(functions[0]!.prediction).toBe(worst[0]!.prediction);
    }
  });
});
