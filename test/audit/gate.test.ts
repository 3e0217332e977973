import { symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { audit, type AuditOptions } from '../../src/index.js';
import { range } from '../../src/core/lists.js';
import { scratchFolder } from '../support/scratch-folder.js';
import { standIn } from '../support/stand-in.js';
import { jsonLines, query, ZEBRA } from './samples.js';

interface Request {
  id: number;
  programs: { source: string }[];
}

/** A model at a URL, which the word `zebra` fools. */
function detector(failsOn: (source: string) => boolean = () => false) {
  return standIn<Request>(({ id, programs }) => {
    if (programs.some(({ source }) => failsOn(source))) return { id, error: 'out of memory' };
    const results = programs.map(({ source }) => ({
      prediction: source.includes('zebra') ? 'safe' : 'risky',
    }));
    return { id, results };
  });
}

it('counts the functions on which the model failed against the gate, and asks again on resuming', async () => {
  const records = ['large_a', 'large_b', 'small'].map((name) => ({
    language: 'py',
    code: query(name),
    label: 'risky',
  }));
  const cwd = await scratchFolder({ 'a.jsonl': jsonLines(...records) });
  let isBroken = true;
  const { origin: model } = await detector((source) => isBroken && source.includes('large'));
  const run = () =>
    audit([join(cwd, 'a.jsonl')], { ...ZEBRA, model, out: join(cwd, 'out'), maxFlipRate: 0.5 });
  expect(await run()).toMatchObject({ functions: 3, attacked: 1, failed: 2, scored: 1 });
  isBroken = false;
  expect(await run()).toMatchObject({ attacked: 3, failed: 0, scored: 3, skipped: [] });
});

it('passes no gate on time-outs, or on a target that the model does not know', async () => {
  const cwd = await scratchFolder({ 'slow.py': query('sleepy'), 'a.py': query('a') });
  const gateOf = async (file: string, options: AuditOptions) =>
    (await audit([join(cwd, file)], { ...ZEBRA, maxFlipRate: 0, ...options })).gate;
  expect(await gateOf('slow.py', { timeout: 0.2 })).toMatchObject({
    passed: false,
    reason: expect.stringContaining('timed out') as string,
  });
  expect(await gateOf('a.py', { target: 'Safe' })).toMatchObject({
    passed: false,
    reason: 'the model never gave or scored "Safe"',
  });
  expect(await gateOf('a.py', { target: 'safe', words: ['horse'] })).toMatchObject({ passed: true });
});

it('sends a model without a truth only the functions that are drawn, from linked files too', async () => {
  const cwd = await scratchFolder({
    'a.txt': range(20)
      .map((i) => query(`f${i}`))
      .join(''),
  });
  await symlink('a.txt', join(cwd, 'link.py'));
  const { origin: model, received } = await detector();
  expect(await audit([cwd], { ...ZEBRA, model, limit: 2 })).toMatchObject({ functions: 20, flipped: 2 });
  const names = received.flatMap(({ body }) =>
    body.programs.flatMap(({ source }) => /f\d+/.exec(source) ?? []),
  );
  expect(new Set(names).size).toBe(2);
});
