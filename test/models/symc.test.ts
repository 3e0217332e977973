import fc from 'fast-check';
import { globby } from 'globby';
import { readFile } from 'node:fs/promises';
import { describe, expect, it } from 'vitest';
import { subjectOf } from '../../src/attack/subject.js';
import { stackedVariants } from '../../src/audit/symmetries.js';
import { range } from '../../src/core/lists.js';
import { Random } from '../../src/core/random.js';
import type { Program, SourceFile } from '../../src/core/source.js';
import { attack, loadModel } from '../../src/index.js';
import { parse, programOf } from '../../src/languages/index.js';
import { readSummarizer } from '../../src/models/folder.js';
import { Network } from '../../src/models/summarizer/network.js';
import { Summarizer } from '../../src/models/summarizer/summarizer.js';
import { floats } from '../../src/onnx/graph.js';
import { firstSummarizer } from '../../src/training/courses/names.js';
import { weightsOf, withWeights } from '../../src/training/trainer.js';
import { assetPath } from '../../src/assets.js';
import { printProgram } from '../properties/printer.js';
import { programs } from '../properties/program.js';
import { java } from '../properties/syntax/java.js';
import { javascript, typescript } from '../properties/syntax/javascript.js';
import { python } from '../properties/syntax/python.js';

const ROUNDING = 1e-4;
const SYMMETRIES = { kinds: ['reorder', 'rename-local'], allowUnproven: true } as const;

/** Every weight has noise in it, so that only the architecture can keep an output the same. */
async function untrained(): Promise<Network> {
  const recipe = { corpus: '', architecture: 'symc', seed: 0, batchSize: 4, width: 16, layers: 2 } as const;
  const stored = await firstSummarizer([], recipe, await readSummarizer(assetPath('models', 'summarizer')));
  const random = new Random(0);
  const noise = [...weightsOf(stored.graph)].map(
    ([name, { dims, data }]) =>
      [
        name,
        floats(
          dims,
          Float32Array.from(data as Float32Array, (value) => value + 0.25 * random.normal()),
        ),
      ] as const,
  );
  return new Network({ ...stored, graph: withWeights(stored.graph, new Map(noise)) }, { threads: 1 });
}

const network = await untrained();
const model = new Summarizer('untrained', network);

async function gap(...pair: [Program, Program]): Promise<number> {
  const [one, other] = await model.score(pair, 'get value');
  return Math.max(Math.abs(one!.loss - other!.loss), Math.abs(one!.margin - other!.margin));
}

/** Stacks rounds of edits on each function of a file. Returns how many variants it compared. */
async function expectInvariance(file: SourceFile, seed: number, rounds = 3): Promise<number> {
  const parsed = await parse(file);
  const random = new Random(seed);
  let compared = 0;
  for (const fn of parsed.functions.filter(({ errorLine }) => errorLine === undefined)) {
    const original = programOf(parsed, fn);
    for (const variant of await stackedVariants({ parsed, fn }, SYMMETRIES, rounds, random)) {
      expect(await gap(original, variant), `${original.source}\nbecame\n${variant.source}`).toBeLessThan(
        ROUNDING,
      );
      compared++;
    }
  }
  return compared;
}

const pythonOf = (...lines: string[]): Program => ({
  language: 'python',
  name: 'f',
  source: ['def f(p, q):', ...lines].join('\n    '),
});

describe('no legal reordering, and no rename of a local, changes the output', () => {
  it.each([
    ['a.py', python],
    ['A.java', java],
    ['a.js', javascript],
    ['a.ts', typescript],
  ])('of generated programs like %s', async (path, syntax) => {
    let compared = 0;
    await fc.assert(
      fc.asyncProperty(programs, fc.nat(), async (program, seed) => {
        compared += await expectInvariance({ path, text: printProgram(program, syntax).subject }, seed);
      }),
      { numRuns: Number(process.env.PROPERTY_RUNS ?? 10), seed: Number(process.env.PROPERTY_SEED ?? 1) },
    );
    expect(compared).toBeGreaterThan(20);
  });

  it('of the programs that were written to trap the edits', async () => {
    let compared = 0;
    for (const path of await globby('test/cases/*/*.{py,java,mjs,ts,tsx}'))
      compared += await expectInvariance({ path, text: await readFile(path, 'utf8') }, 1);
    expect(compared).toBeGreaterThan(400);
  });

  const numbered = (count: number, line: (i: number) => string) => range(count).map(line).join('\n');
  it.each([
    [
      'is cut among different statements',
      'a.js',
      `function f() {\n${numbered(60, (i) => `g${i}(${i});`)}\n}`,
    ],
    [
      'is cut among statements that read the same',
      'a.js',
      `function f() {\n${numbered(40, (i) => `let v${i} = new Map(a, b);`)}\nreturn v3;\n}`,
    ],
    [
      'has twins that are used differently',
      'a.py',
      'def f():\n  a = 0\n  b = 0\n  g(a)\n  h(b, b)\n  return a - b',
    ],
    [
      'has tied ancestors',
      'a.py',
      'def f():\n  a = g()\n  b = h(1)\n  c = a + b\n  d = b * a\n  return c, d',
    ],
    ['has a local of its own name', 'a.py', 'def f(p):\n  f = p.f\n  g = 2\n  return f + g'],
    [
      'has shorthands',
      'a.js',
      'function f(p) {\nconst {a, f = 1, _} = p;\nlet b_ = 1;\nreturn {a, b_, f, _, p};\n}',
    ],
    ['shadows a name', 'a.js', 'function f() {\nlet a = 1;\n{ let a = 2; g(a); }\nh(a);\nk();\n}'],
    [
      'has comments',
      'a.py',
      "def f(p):\n  if p:\n    # it's {\n    a = g()  # (\n    b = []\n    # end\n  else:\n    h()",
    ],
    [
      'has JSX text like a comment',
      'a.jsx',
      'function f(p) {\nlet a = <i>src/*.js</i>;\nlet b = p.x;\nlet c = p.y; /* c */\nreturn [a, b, c];\n}',
    ],
    [
      'has JSX text like a template',
      'a.tsx',
      'function f(p) {\nlet a = <i>`</i>;\nlet b = p.x; // wide\nreturn [a, b];\n}',
    ],
    [
      'has a pattern like a comment',
      'a.js',
      'function f(p) {\nlet a = p.x + /\\/*$/.source;\nlet b = p.y;\nlet c = 1; /* c */\nreturn a + b + c;\n}',
    ],
    ['may end in a call that never returns', 'a.ts', 'function f(p: P) {\nlet a = 1;\nstop(2);\np.x = 3;\n}'],
    [
      'is a field with JSX',
      'a.tsx',
      'class A { private f = (p: P) => {\nlet a = 1;\nlet b = <i>{p}</i>;\nreturn <b x={a}>{b}</b>;\n} }',
    ],
    ['is a property', 'a.js', 'const o = { f: function (p) {\nlet a = 1;\nlet b = p;\nreturn a + b;\n} };'],
    [
      'loops on a variable from outside it',
      'A.java',
      'class A { void f(boolean p) { new B() { void g() {\nh();\nwhile (p) k();\nint a = 1;\n} }; } }',
    ],
  ])('of a function that %s', async (_, path, text) => {
    expect(await expectInvariance({ path, text }, 1, 12)).toBeGreaterThan(5);
  });

  it('whatever the order in which the network is given the tokens', async () => {
    const tokens = network.read(pythonOf('a = g(p)', 'b = a + q', 'c = h()', 'return b, c'));
    const rows = [tokens, new Random(0).shuffled(tokens)];
    const [one, other] = await network.judge(await network.encode(rows), 2, ['get', 'value']);
    expect(one!.loss).toBeCloseTo(other!.loss, 4);
  });
});

describe('the output does change', () => {
  it.each([
    ['a read passes its write', ['a = g()', 'h(a)'], ['h(a)', 'a = g()']],
    ['two writes change places', ['a = 1', 'a = 2', 'return a'], ['a = 2', 'a = 1', 'return a']],
    ['a call passes a jump', ['if p: return', 'g()'], ['g()', 'if p: return']],
    ['two branches change places', ['if p: g()', 'else: h()'], ['if p: h()', 'else: g()']],
    ['a statement leaves its block', ['if p:', '  g()', '  h()'], ['if p:', '  g()', 'h()']],
    ['one local is used for another', ['a = 1', 'b = 2', 'return a - b'], ['a = 1', 'b = 2', 'return b - a']],
    ['a statement ends differently', ['a = []'], ['a = {}']],
  ])('when %s', async (_, before, after) => {
    expect(await gap(pythonOf(...before), pythonOf(...after))).toBeGreaterThan(10 * ROUNDING);
    expect(model.reading(pythonOf(...before))).not.toBe(model.reading(pythonOf(...after)));
  });
});

describe('reading', () => {
  const wordsOf = (program: Program) => network.read(program).map(({ word }) => word);

  it('keeps the names of parameters and imports, and drops docstrings', () => {
    const lines = ['import os', 'total = os.sep + p', 'return total'];
    expect(wordsOf(pythonOf(...lines)).join(' ')).toBe(
      'def <name> p q import os <local> os sep p return <local>',
    );
    expect(model.reading(pythonOf('"""About."""', ...lines))).toBe(model.reading(pythonOf(...lines)));
  });

  it('takes a function that does not parse as one statement', () => {
    expect(wordsOf(pythonOf('a = (', 'return a'))).toEqual(['def', '<name>', 'p', 'q', 'a', 'return', 'a']);
  });

  it('reads on past more tied statements than it has room for', async () => {
    const program = pythonOf(...range(100).map((i) => `v${i} = [${'0, '.repeat(100)}]`), 'return q');
    expect(wordsOf(program)).toEqual(['def', '<name>', 'p', 'q', 'return', 'q']);
    expect(await gap(program, pythonOf('pass'))).toBeGreaterThan(0);
  });

  it('fills the limit, and says where its sight ends', async () => {
    const text = pythonOf(...range(5000).map(() => 'p = g(p)')).source;
    const { parsed, fn } = await subjectOf({ path: 'a.py', text }, {});
    const program = programOf(parsed, fn);
    const { offset, tokens } = model.overflow(program)!;
    expect([wordsOf(program).length, tokens]).toEqual([96, 4 + 3 * 5000 - 96]);
    expect(parsed.syntax.lines.lineAt(offset)).toBe(32);
  });

  it('gives the name of a local no slope, and that of a parameter some', async () => {
    const program = pythonOf('a = g(p)');
    const holes = ['a =', 'p)'].map((text) => {
      const start = program.source.indexOf(text);
      return { spans: [{ start, end: start + 1 }], kept: 1 };
    });
    const [slopes] = await model.gradients
      .relax(['size', 'path'], 'get')
      .slopes([{ program, holes }], 'cross-entropy');
    expect(slopes!.map(({ weights }) => weights.some((slope) => slope !== 0))).toEqual([false, true]);
  });
});

describe('the bundled symc', async () => {
  const symc = await loadModel('symc', { device: 'cpu', threads: 1 });
  const file = {
    path: 'a.py',
    text: pythonOf('found = []', 'n = 0', 'found.append(p)', 'return found, n').source,
  };

  it('names a function, with a word that only copying can give', async () => {
    const getter = { language: 'java', name: 'f', source: 'public int f() { return zorblax; }' };
    expect((await symc.predict([getter]))[0]!.prediction).toBe('get zorblax');
  });

  it('leaves an attack nothing to try among its symmetries, and can be flipped by other edits', async () => {
    expect(await attack(file, symc, SYMMETRIES)).toMatchObject({ flipped: false, stopped: 'unnoticed' });
    expect(await attack(file, symc, { k: 3, allowUnproven: true })).toMatchObject({ flipped: true });
  });
});
