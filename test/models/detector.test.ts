import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { checkUp } from '../../src/attack/check-up.js';
import { LOSSES } from '../../src/core/losses.js';
import { attack, landscape, loadModel, predict, reward, type Model } from '../../src/index.js';
import { readText } from '../../src/models/classifier/text.js';
import { misnomer, misnomerJson } from '../support/command-line.js';
import { FORMATTED_QUERY, PARAMETERISED_QUERY } from '../support/queries.js';
import { scratchFolder } from '../support/scratch-folder.js';

const python = (source: string) => ({ language: 'python', name: 'f', source });

describe('how a classifier reads', () => {
  it('keeps comments, the name, and the marks inside and after a string', () => {
    const tokens = readText(`def load(a):  # note\n    run('x = ?', (a,))`);
    expect(tokens.map(({ word }) => word).join(' ')).toBe('def load a note run x a <boundary>');
    expect(tokens.map(({ marks }) => marks)).toEqual(['', '', '(', '):#', '', '("', '=?",(', ',))']);
  });

  it('reads a cut text as the start of the whole, and CRLF as LF', () => {
    const plain = (text: string, limit?: number) =>
      readText(text, limit).map(({ word, glue, marks }) => [word, glue, marks]);
    const texts = fc.string({ unit: fc.constantFrom('a', 'Bc', '_', ' ', '\n', '"', '%', '#', 'é', '😀') });
    fc.assert(
      fc.property(texts, fc.integer({ min: 1, max: 6 }), (text, limit) => {
        expect(plain(text.replaceAll('\n', '\r\n'), limit)).toEqual(plain(text).slice(0, limit));
      }),
      { seed: 0 },
    );
  });
});

describe('detector', () => {
  let model: Model;
  beforeAll(async () => {
    model = await loadModel('detector', { device: 'cpu', threads: 1 });
    return () => model.close();
  });

  it('tells a formatted query from a parameterised one, alone or in a padded batch', async () => {
    const programs = [FORMATTED_QUERY, PARAMETERISED_QUERY, 'def f(a): return a'].map(python);
    const together = await model.predict(programs);
    expect(together.slice(0, 2)).toMatchObject([{ prediction: 'vulnerable' }, { prediction: 'safe' }]);
    expect((await model.predict(programs.slice(2)))[0]!.confidence).toBeCloseTo(together[2]!.confidence, 4);
  });

  it('says where it stops reading', async () => {
    const text = `def f(a):\n${'    a += 1\n'.repeat(600)}`;
    const { functions } = await predict({ path: 'long.py', text }, model);
    expect(functions[0]!.unseen).toEqual({ fromLine: 512, tokens: 180 });
  });

  it('has true gradients, and a relaxation that agrees with its scores', async () => {
    expect((await checkUp('detector', { device: 'cpu', threads: 1 })).gradientError).toBeLessThan(0.01);
    const commented = (word: string) => python(`${FORMATTED_QUERY}    # ${word}`);
    const start = commented('').source.length;
    const hole = { spans: [{ start, end: start + 1 }], kept: 0, weights: Float32Array.of(0, 1) };
    const relaxation = model.gradients!.relax(['other', 'escape'], 'vulnerable');
    const { loss, margin } = (await model.score([commented('escape')], 'vulnerable'))[0]!;
    for (const kind of LOSSES) {
      const [relaxed] = await relaxation.losses([{ program: commented('x'), holes: [hole] }], kind);
      expect(relaxed).toBeCloseTo(kind === 'cross-entropy' ? loss : -margin, 4);
    }
  });

  it.each(['insert-comment', 'insert-dead-code'] as const)('is moved by %s', async (kind) => {
    const result = await attack({ path: 'a.py', text: FORMATTED_QUERY }, model, {
      kinds: [kind],
      budget: 30,
    });
    expect(result).toMatchObject({ method: 'auto', edits: [{ kind }] });
    expect(result.after.loss).toBeGreaterThan(1.2 * result.before.loss);
  });

  it('refuses other languages and other labels by name', async () => {
    const file = { path: 'a.js', text: 'function f(a) { return a; }' };
    const refusal = 'a.js: detector takes python, and not javascript';
    for (const job of [attack, predict, reward]) await expect(job(file, model)).rejects.toThrow(refusal);
    await expect(landscape(file, model).next()).rejects.toThrow(refusal);
    expect(model.normalize('Safe')).toBe('safe');
    expect(() => model.normalize('fine')).toThrow('its labels are safe, vulnerable');
  });

  it('is audited and hardened on a labelled data set', async () => {
    const records = ['a', 'b', 'c', 'd'].flatMap((suffix) =>
      Object.entries({ vulnerable: FORMATTED_QUERY, safe: PARAMETERISED_QUERY }).map(([label, code]) =>
        JSON.stringify({ code: code.replace('users', `users_${suffix}`), label, language: 'python' }),
      ),
    );
    const cwd = await scratchFolder({
      'set.jsonl': records.slice(2).join('\n'),
      'held.jsonl': records.slice(0, 2).join('\n'),
    });
    const options = ['--model', 'detector', '--threads', '1'];
    expect(
      await misnomerJson(['audit', 'held.jsonl', '--only-correct', '--budget', '4', ...options], { cwd }),
    ).toMatchObject({
      attacked: 2,
    });
    const hardening = await misnomer(
      ['harden', 'set.jsonl', '--held-out', 'held.jsonl', '--out', 'out', ...options],
      { cwd },
    );
    expect(hardening.exitCode, hardening.stderr).toBe(0);
    const hardened = await loadModel('out', { cwd, device: 'cpu' });
    const [before, after] = await Promise.all(
      [model, hardened].map((one) => one.predict([python(FORMATTED_QUERY)])),
    );
    expect(after![0]!.prediction).toBe('vulnerable');
    expect(after).not.toEqual(before);
  });
});
