import { cp, readFile, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { assetPath } from '../../src/assets.js';
import { editedText } from '../../src/audit/work/edited.js';
import { range } from '../../src/core/lists.js';
import { Random } from '../../src/core/random.js';
import { audit, type AuditSummary } from '../../src/index.js';
import { parse, programOf } from '../../src/languages/index.js';
import { findSites, randomPicks, validate } from '../../src/transforms/index.js';
import { misnomerJson } from '../support/command-line.js';
import { scratchFolder } from '../support/scratch-folder.js';
import { jsonLines, query, ZEBRA, ZEBRA_FLAGS } from './samples.js';

const BUNDLE = range(20)
  .map((i) => `function f${i}(a){var b=a.c();return b}`)
  .join('');

it('reads each good file of a folder once, and names the others', async () => {
  const cwd = await scratchFolder({
    'src/good.py': query('a'),
    'src/table.py': `DATA = "${'x'.repeat(1000)}"\n${query('b')}`,
    'src/bundle.js': `/* A licence. */\n${BUNDLE}`,
    'src/latin.py': Buffer.from(`# caf\xe9\n${query('c')}`, 'latin1'),
  });
  const links = {
    'alias.py': 'good.py',
    'loop.py': 'loop.py',
    'gone.py': 'nowhere',
    up: '..',
    'folder.js': '.',
  };
  for (const [name, target] of Object.entries(links)) await symlink(target, join(cwd, 'src', name));
  const { functions, flipped, skipped } = await misnomerJson<AuditSummary>(['audit', 'src', ...ZEBRA_FLAGS], {
    cwd,
  });
  expect([functions, flipped]).toEqual([2, 2]);
  expect(skipped.toSorted()).toEqual(
    [
      /alias\.py: a link to src.good\.py/,
      /bundle\.js: minified/,
      /folder\.js: not a regular file/,
      /gone\.py: no such file/,
      /latin\.py: not UTF-8/,
      /loop\.py: too many symbolic links/,
    ].map((message): unknown => expect.stringMatching(message)),
  );
  expect(await audit([join(cwd, 'src', 'bundle.js')], { ...ZEBRA, limit: 1 })).toMatchObject({
    functions: 20,
  });
});

it('passes over files in a language that the model does not take, and audits a model that takes no Python', async () => {
  const java = 'class A { int f(int a) { int b = a; return b; } int g(int c) { return c; } }';
  const cwd = await scratchFolder({ 'src/a.py': query('a'), 'src/A.java': java });
  const model = join(cwd, 'model');
  await cp(assetPath('models', 'detector'), model, { recursive: true });
  const manifest = join(model, 'misnomer.json');
  await writeFile(manifest, (await readFile(manifest, 'utf8')).replace('"python"', '"java"'));
  const summary = await audit([join(cwd, 'src')], { model, device: 'cpu', threads: 1, budget: 2 });
  expect(summary).toMatchObject({
    functions: 2,
    attacked: 2,
    skipped: [expect.stringMatching(/a\.py: .* takes java, and not python$/)],
  });
});

it('says how to give it a data set', async () => {
  const cwd = await scratchFolder({ 'a.jsonl': jsonLines({ code: query('a') }), 'a.csv': 'code\n' });
  await expect(audit([cwd], ZEBRA)).rejects.toThrow('give --code-field');
  await expect(audit([join(cwd, 'a.csv')], ZEBRA)).rejects.toThrow('must be uncompressed JSON Lines');
});

it('reads a large file in parts, each function once and in order', async () => {
  const text = range(7)
    .map((i) => `# ${'x'.repeat(80_000)}\n${query(`f${i}`)}`)
    .join('');
  const cwd = await scratchFolder({ 'large.py': `${text}def broken(:\n`, 'small.py': query('g') });
  const run = async (threads: number) => {
    const [steps, names] = [[], []] as [string[], string[]];
    const { functions, skipped } = await audit([cwd], {
      ...ZEBRA,
      threads,
      out: join(cwd, 'out'),
      target: 'safe',
      onProgress: ({ stage, done, total }) => stage === 'reading' && steps.push(`${done}/${total}`),
      onResult: (result) => names.push(result.function),
    });
    return { functions, skipped: skipped.length, steps, names: names.join() };
  };
  const whole = { functions: 8, skipped: 1, names: 'f0,f1,f2,f3,f4,f5,f6,g' };
  expect(await run(1)).toEqual({ ...whole, steps: ['1/4', '2/4', '3/4', '4/4'] });
  expect(await run(2)).toEqual({ ...whole, steps: [] });
});

it.each([
  [
    'a.py',
    'class A:\r\n  def f(self, a):\r\n    def g(): return True\r\n    b = 1\r\n    self.c = a  # end\r\n  def h(self): return self.c',
  ],
  [
    'a.js',
    'class A { #c; f(a) { for (let i = 0; i < a; i++) this.#c = i; } }\nconst g = (x) => x || true;\n',
  ],
  [
    'A.java',
    'class A { int c; int f(int a) { if (a > 1) c = 1; else c = 2; return c; } int g() { return c; } }',
  ],
])('cuts from an edited %s the text that a parser finds', async (path, text) => {
  const parsed = await parse({ path, text });
  for (const fn of parsed.functions) {
    const { sites } = findSites(parsed, fn, { allowUnproven: true });
    for (const seed of range(20)) {
      const checked = await validate(
        parsed,
        randomPicks(sites, 1 + (seed % 4), ['zebra', 'yak'], new Random(seed)),
      );
      if (!checked.valid) expect.unreachable(checked.reason);
      expect(await editedText({ parsed, fn }, checked.variant)).toBe(
        programOf(checked.parsed, checked.locate(fn)).source,
      );
    }
  }
});
