import { describe, expect, it } from 'vitest';
import { attackSubject } from '../../src/attack/index.js';
import { subjectOf } from '../../src/attack/subject.js';
import {
  attack,
  InputError,
  landscape,
  loadModel,
  predict,
  RENAME_KINDS,
  type Landscape,
  type Method,
} from '../../src/index.js';
import { METHODS } from '../../src/search/index.js';
import { CONSTRUCTOR, WORD_COUNTER } from '../support/samples.js';

const model = await loadModel('summarizer', { device: 'cpu', threads: 1 });
const predictionOf = async (text: string, path = WORD_COUNTER.path) =>
  (await predict({ path, text }, model)).functions[0]!;
const UNMOVABLE = {
  kinds: ['rename-parameter'],
  words: ['others', 'more', 'extra', 'values', 'items'],
} as const;

describe('attack', () => {
  it.each(Object.keys(METHODS).filter((name) => name !== 'learned') as Method[])(
    '%s reports what a fresh prediction gives, and repeats by seed',
    async (method) => {
      const k = method === 'exhaustive' ? 1 : 3;
      const result = await attack(WORD_COUNTER, model, { method, k, seed: 3 });
      expect(result.edits.length).toBeGreaterThan(0);
      expect(result.edits.length).toBeLessThanOrEqual(k);
      expect(result.before.prediction).toBe((await predictionOf(WORD_COUNTER.text)).prediction);
      expect(result.after.prediction).toBe((await predictionOf(result.source)).prediction);
      expect(result.flipped).toBe(result.after.prediction !== result.before.prediction);
      if (method !== 'random') expect(result.flipped).toBe(true);
      expect({ ...(await attack(WORD_COUNTER, model, { method, k, seed: 3 })), seconds: 0 }).toEqual({
        ...result,
        seconds: 0,
      });
    },
  );

  it('cuts a flip to edits that are all needed', async () => {
    const result = await attack(WORD_COUNTER, model, { method: 'baseline', kinds: RENAME_KINDS, k: 'all' });
    expect(result.flipped).toBe(true);
    expect(result.edits).toHaveLength(1);
  });

  it.each(['auto', 'ao'] as const)('%s can keep going after a flip, to a higher loss', async (method) => {
    const options = { method, kinds: RENAME_KINDS, k: 3, iterations: 2 };
    const first = await attack(WORD_COUNTER, model, options);
    const furthest = await attack(WORD_COUNTER, model, { ...options, keepGoing: true });
    expect(furthest).toMatchObject({ flipped: true, stopped: 'finished' });
    expect(furthest.edits.length).toBeGreaterThan(first.edits.length);
    expect(furthest.after.loss).toBeGreaterThan(first.after.loss);
    expect(furthest.after.prediction).toBe((await predictionOf(furthest.source)).prediction);
  });

  it('stops going once no word of the truth is left', async () => {
    const options = { method: 'ao', k: 3, keepGoing: true, iterations: 6 } as const;
    const result = await attackSubject(await subjectOf(WORD_COUNTER, {}), model, {
      ...options,
      truth: 'tally',
    });
    expect(result.before.loss).toBeGreaterThan(-Math.log(result.before.confidence) + 1);
    expect(result.after.prediction).not.toContain('tally');
    expect(result.queries).toBeLessThan((await attack(WORD_COUNTER, model, options)).queries / 3);
  });

  it('gives the closest attempt when nothing flips', async () => {
    const result = await attack(CONSTRUCTOR, model, UNMOVABLE);
    expect(result).toMatchObject({
      flipped: false,
      stopped: 'finished',
      after: { prediction: 'init' },
      edits: [{ from: 'rest' }],
    });
    expect(result.source).toContain(`*${result.edits[0]!.to!}):`);
  });

  it('reaches a target', async () => {
    const getter = {
      path: 'A.java',
      text: 'class A { int f(Box box) { int size = box.read(); return size; } }',
    };
    const target = (await predictionOf(getter.text.replaceAll('size', 'width'), getter.path)).prediction;
    const result = await attack(getter, model, { target, k: 2 });
    expect(result.before.prediction).not.toBe(target);
    expect(result).toMatchObject({ flipped: true, after: { prediction: target } });
    expect(result.after.loss).toBeLessThan(result.before.loss);
    await expect(attack(getter, model, { target: '!!' })).rejects.toThrow(InputError);
  });

  it('reaches a target whose word no list holds, by making the model copy it', async () => {
    const getter = {
      path: 'A.java',
      text: 'class A { int f(Box box) { int size = box.read(); return size; } }',
    };
    const target = (await predictionOf(getter.text.replaceAll('size', 'zorblax'), getter.path)).prediction;
    expect(target).toContain('zorblax');
    expect(await attack(getter, model, { target })).toMatchObject({
      flipped: true,
      after: { prediction: target },
    });
  });

  it('says when no edit on offer can be seen by the model', async () => {
    const result = await attack(WORD_COUNTER, model, { kinds: ['insert-comment', 'whitespace'] });
    expect(result).toMatchObject({
      flipped: false,
      stopped: 'unnoticed',
      edits: [],
      source: WORD_COUNTER.text,
    });
  });

  it.each(['auto', 'ao-rs', 'jo-rs', 'exhaustive'] as const)(
    '%s makes an attempt within a small budget',
    async (method) => {
      const result = await attack(CONSTRUCTOR, model, { ...UNMOVABLE, method, budget: 3 });
      expect(result).toMatchObject({ stopped: 'budget', edits: [{ from: 'rest' }] });
      expect(result.queries).toBeLessThanOrEqual(3);
    },
  );

  it('keeps the best attempt when cancelled', async () => {
    const controller = new AbortController();
    const onProgress = ({ queries }: { queries: number }) => queries > 0 && controller.abort();
    const options = {
      kinds: UNMOVABLE.kinds,
      method: 'exhaustive',
      signal: controller.signal,
      onProgress,
    } as const;
    expect(await attack(CONSTRUCTOR, model, options)).toMatchObject({
      stopped: 'cancelled',
      edits: [{ from: 'rest' }],
    });
  });

  it('says what the model did not see of a long function, and edits that part too', async () => {
    const text = `def f(rows):\n    total = 0\n${'    total += rows.pop().amount\n'.repeat(200)}    return total\n`;
    const result = await attack({ path: 'long.py', text }, model, { kinds: ['rename-local'] });
    // Five tokens come before the repeated line, which has four, and the model reads 96.
    expect(result.unseen).toEqual({ fromLine: 25, tokens: 5 + 4 * 200 + 2 - 96 });
    expect(result.source).toContain(`return ${result.edits[0]!.to!}\n`);
  });

  it.each<[string, (text: string) => string]>([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['a BOM', (text) => `\uFEFF${text}`],
    ['tabs', (text) => text.replaceAll('    ', '\t')],
    ['emoji', (text) => text.replace(/^def.*/, '$&  # 🌲')],
    ['a syntax error elsewhere', (text) => `${text}\n\ndef broken(:\n    pass\n`],
  ])('gives the clean file’s result with %s', async (_, save) => {
    const clean = await attack(WORD_COUNTER, model, { kinds: ['rename-local'] });
    const saved = await attack({ ...WORD_COUNTER, text: save(WORD_COUNTER.text) }, model, {
      kinds: ['rename-local'],
    });
    expect(saved).toMatchObject({ after: clean.after, edits: clean.edits, source: save(clean.source) });
  });
});

it('the landscape is centred on the real loss, rises along the gradient, and is smoothed sample by sample', async () => {
  const grids: Landscape[] = [];
  const controller = new AbortController();
  for await (const grid of landscape(WORD_COUNTER, model, { signal: controller.signal })) {
    if (grids.push(grid) === 5) controller.abort();
  }
  expect(grids.map(({ samples }) => samples)).toEqual([0, 0, 0, 1, 2]);
  expect(grids.map(({ steps }) => steps.length)).toEqual([5, 7, 13, 13, 13]);
  expect(grids[0]!.raw[1]![4]).toBe(grids[4]!.raw[3]![12]);
  const { steps, raw, flipped, smoothed } = grids[4]!;
  const middle = steps.indexOf(0);
  expect(raw[middle]![middle]).toBeCloseTo(-Math.log((await predictionOf(WORD_COUNTER.text)).confidence), 4);
  expect(raw[middle]![middle + 1]).toBeGreaterThan(raw[middle]![middle - 1]!);
  expect([flipped[middle]![middle], flipped[middle]!.at(-1)]).toEqual([false, true]);
  expect(smoothed).not.toEqual(raw);
});
