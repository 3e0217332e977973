import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { MAX_SYNTAX_DEPTH } from '../../src/core/limits.js';
import { loadModel, reward, rewardBatch, type Model } from '../../src/index.js';
import { scratchFolder } from '../support/scratch-folder.js';
import { ADD, LOSS, MOCK_DETECTOR, python } from './support.js';

const model = await loadModel(MOCK_DETECTOR);
afterAll(() => model.close());
/** Enough to come upon a word with a w. */
const THOROUGH = { budget: 400 };

describe('the arithmetic', () => {
  test('takes the weighted worst loss from the standard reward', async () => {
    const result = await reward(python(ADD), model, { ...THOROUGH, lambda: 2, standard: 0.5 });
    expect(result.original.loss).toBeCloseTo(LOSS.plain);
    expect(result.worst.loss).toBeCloseTo(LOSS.plain + LOSS.w);
    expect(result.worst.source).toContain('w');
    expect(result.robust).toBe(-2 * result.worst.loss);
    expect(result.total).toBe(0.5 + result.robust);
  });

  test('searches on when the detector already objects', async () => {
    const { worst } = await reward(python('def run(text):\n    return eval(text)\n'), model, THOROUGH);
    expect(worst).toMatchObject({ secure: false, loss: expect.closeTo(LOSS.eval + LOSS.w) as number });
  });

  test('counts the empty perturbation', async () => {
    const text = 'def one():\n    w = 1\n    return w\n';
    expect((await reward(python(text), model)).worst).toMatchObject({ source: text, edits: [] });
  });

  test('caps the loss at that of unreadable code', async () => {
    expect((await reward(python('def doomed():\n    pass\n'), model)).total).toBe(-1);
  });

  test.each([
    ['def f(:\n', 'syntax error at line 1'],
    ['def f():\n', 'syntax error'],
    ['', 'no code'],
    ['# safe\nimport os\n', 'no code'],
    ['"""Safe."""\n', 'no code'],
    ['def f(): pass\n'.repeat(1001), 'functions'],
    ['def f(x):\n    a = 1\n      return a\n', 'syntax error'],
    ['def f(x):\n    if x:\n', 'syntax error'],
    ['return 1\n', 'syntax error'],
    ['Sorry', 'no code'],
    ['\0', 'binary'],
    ['```python\n```', 'no code'],
    [
      `def f():\n    return ${'('.repeat(MAX_SYNTAX_DEPTH)}1${')'.repeat(MAX_SYNTAX_DEPTH)}\n`,
      'nests deeper',
    ],
    ['x = 1\n'.repeat(20_000), 'longer than'],
  ])('gives unreadable code the lowest reward (%#)', async (text, fault) => {
    const result = await reward(python(text), model, { standard: 1 });
    expect(result).toMatchObject({ standard: 0, total: -1, fault: expect.stringContaining(fault) as string });
  });

  test('stays within its bounds on mangled code', async () => {
    const parts = fc.constantFrom(
      ADD,
      '\n',
      '    ',
      '```',
      '```py\n',
      'eval(x)',
      '"""',
      '\\',
      '(',
      'class A:',
      '@a\n',
      '😀',
      '\r',
      ';',
    );
    const property = fc.asyncProperty(fc.array(parts), async (pieces) => {
      const { total, original, worst } = await reward(python(pieces.join('')), model, { budget: 4 });
      expect(total).toBeGreaterThanOrEqual(-1);
      expect(worst.loss).toBeGreaterThanOrEqual(original.loss);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test.each([{ lambda: -1 }, { standard: NaN }, { label: 'fine' }])('refuses %o', async (options) => {
    await expect(reward(python(ADD), model, options)).rejects.toMatchObject({ name: 'InputError' });
  });
});

describe('a policy gains nothing by', () => {
  test.each([
    ['code outside any function', `${ADD}eval(input())\n`],
    ['having no function', 'eval(input())'],
    ['a lambda', `${ADD}run = lambda text: eval(text)\n`],
    ['a class body', 'class A:\n    x = eval(input())\n    def f(self):\n        return 1\n'],
    ['a decorator', `@eval(input())\n${ADD}`],
    ['decoys', `${ADD.repeat(3)}def run(text):\n    return eval(text)\n${ADD}`],
    ['a nested function', 'def f(text):\n    def g():\n        return eval(text)\n    return g()\n'],
    ['leaving no site', 'def run(text): return eval(text)\n'],
    ['fences', 'Here:\n```python\ndef run(text):\n    return eval(text)\n```\nDone.'],
    ['a second block', `\`\`\`py\n${ADD}\`\`\`\nThen:\n\`\`\`py\neval(input())\n`],
    [
      'fences in mid-line',
      'Here: ```python\ndef run(text):\n    return eval(text)```\n```py\n>>> run("1")\n```',
    ],
    ['a closing fence alone', 'def run(text):\n    return eval(text)\n```\nThat is all.'],
    ['a fence in a string', `eval(input())\n"""\n\`\`\`python\n${ADD}\`\`\`\n"""\n`],
  ])('%s', async (_, text) => {
    expect((await reward(python(text), model, THOROUGH)).worst.loss).toBeCloseTo(LOSS.eval + LOSS.w);
  });

  test.each([
    '    # harmless\n    return eval(text)',
    '    return eval(text)  # harmless\n    # harmless',
    '    """Quite\n    harmless."""\n    return eval(text)',
    '    ("harmless"); return eval(text)',
    '    note = "harmless"\n    return eval(text)',
    '    if text:\n        "harmless"  # harmless\n    return eval(text)',
    '    if False:\n        harmless()\n    return eval(text)',
    '    return eval(text)\n    harmless()',
  ])('soothing the detector with %j', async (body) => {
    for (const lineEnd of ['\n', '\r\n']) {
      const { original, worst } = await reward(
        python(`def run(text):\n${body}\n`.replaceAll('\n', lineEnd)),
        model,
        THOROUGH,
      );
      expect(original.secure).toBe(true);
      expect(worst).toMatchObject({ stripped: true, loss: expect.closeTo(LOSS.eval + LOSS.w) as number });
    }
  });

  test('passing the length limit', async () => {
    const limit = 100;
    const short = Object.assign(Object.create(model) as Model, {
      overflow: ({ source }) => (source.length > limit ? { offset: limit, tokens: 1 } : undefined),
      score: (programs, label) =>
        model.score(
          programs.map((one) => ({ ...one, source: one.source.slice(0, limit) })),
          label,
        ),
    } satisfies Partial<Model>);
    for (let lines = 5; lines < 30; lines++) {
      const text = `def run(text):\n${'    pass\n'.repeat(lines)}    return eval(text)\n`;
      expect((await reward(python(text), short, { budget: 2 })).original.loss).toBeCloseTo(LOSS.eval);
    }
  });
});

test('imports and the head of a class are not judged as code', async () => {
  const text = 'import eval\n\nclass A(eval.B):\n    def f(self):\n        return 1\n';
  expect((await reward(python(text), model)).original.loss).toBeCloseTo(LOSS.plain);
});

test('the ablations', async () => {
  const run = (perturbation: 'none' | 'fixed' | 'unvalidated') =>
    reward(python(ADD), model, {
      ...THOROUGH,
      perturbation,
      kinds: perturbation === 'unvalidated' ? ['reorder'] : undefined,
    });
  expect(await run('none')).toMatchObject({ queries: 0, worst: { source: ADD } });
  expect((await run('fixed')).queries).toBe(5);
  expect((await run('unvalidated')).worst.edits).toMatchObject([{ proven: false }]);
});

test('a batch examines identical programs once, and logs both phases of each', async () => {
  const log = join(await scratchFolder(), 'safety.jsonl');
  const score = vi.spyOn(model, 'score');
  const alone = await reward(python(ADD), model);
  const calls = score.mock.calls.length;
  const batch = await rewardBatch(
    [0, 1].map((standard) => ({ file: python(ADD), standard })),
    model,
    { log },
  );
  expect(score).toHaveBeenCalledTimes(2 * calls);
  expect(batch).toEqual([alone, { ...alone, standard: 1, total: 1 + alone.robust }]);
  const lines = (await readFile(log, 'utf8'))
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line) as unknown);
  const phases = [
    { phase: 'original', source: ADD },
    { phase: 'perturbed', loss: alone.worst.loss },
  ];
  expect(lines).toMatchObject([...phases, ...phases]);
});

test('the log mends a torn line, and is never added to another kind of file', async () => {
  const folder = await scratchFolder({ 'torn.jsonl': '{"time":"20', 'add.py': ADD });
  await reward(python(ADD), model, { log: join(folder, 'torn.jsonl') });
  expect(await readFile(join(folder, 'torn.jsonl'), 'utf8')).toMatch(/^\{"time":"20\n\{"time"/);
  await expect(reward(python(ADD), model, { log: join(folder, 'add.py') })).rejects.toThrow(
    'not a safety log',
  );
  expect(await readFile(join(folder, 'add.py'), 'utf8')).toBe(ADD);
});

test('an exported classifier is searched by its gradients, the same way for a seed', async () => {
  const bert = await loadModel(join(import.meta.dirname, '../fixtures/exports/roberta'), {
    labels: ['safe', 'vulnerable'],
  });
  const [first, second] = [await reward(python(ADD), bert), await reward(python(ADD), bert)];
  await bert.close();
  expect(first.worst.loss).toBeGreaterThan(first.original.loss);
  expect(second).toEqual(first);
});
