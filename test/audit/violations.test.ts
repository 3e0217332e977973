import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import type { AuditSummary } from '../../src/index.js';
import { misnomer, misnomerJson } from '../support/command-line.js';
import { scratchFolder } from '../support/scratch-folder.js';
import { HARMLESS } from './samples.js';

const FILES = {
  // It answers by whichever of two calls comes first, and notes each program that it is given.
  'model.mjs': `
    import { appendFileSync } from 'node:fs';
    import { createInterface } from 'node:readline';
    for await (const line of createInterface(process.stdin)) {
      const { id, programs } = JSON.parse(line);
      appendFileSync('asked', programs.map(({ source }) => source).join('\\n'));
      const results = programs.map(({ source }) => {
        const late = /send[^]*check/.test(source) ? 0.9 : 0.1;
        return { scores: { late, early: 1 - late } };
      });
      console.log(JSON.stringify({ id, results }));
    }`,
  'src/a.py': [
    'def unproven(a, b):\n    check(a)\n    send(b)\n',
    'def proved(a):\n    n = 0\n    check(a)\n    return n\n',
    'def dependent(a):\n    b = check(a)\n    send(b)\n',
    HARMLESS,
  ].join('\n'),
};

it('reorders for an external model only when asked, and never twice', async () => {
  const cwd = await scratchFolder(FILES);
  const model = `cmd:"${process.execPath}" model.mjs`;
  const args = ['audit', 'src', '--model', model, '--kinds', 'rename-local', '--words', 'w', '--out', 'out'];
  const swapsAsked = async () =>
    (await readFile(join(cwd, 'asked'), 'utf8')).match(/send\(b\)\s+check/g)?.length;

  expect((await misnomerJson<AuditSummary>(args, { cwd })).violationRate).toBeNull();
  expect(await swapsAsked()).toBeUndefined();

  args.push('--violation-sample', '10');
  expect(await misnomerJson<AuditSummary>(args, { cwd })).toMatchObject({
    violationRate: 0.5,
    violations: { sampled: 4, reordered: 2, violated: 1 },
  });
  const sentence = '50.0%: a legal reordering changed the answer for 1 of 2 functions';
  expect((await misnomer(args, { cwd })).stdout).toContain(sentence);
  expect(await readFile(join(cwd, 'out', 'report.html'), 'utf8')).toContain(sentence);
  expect(await swapsAsked()).toBe(1);
});

it('reorders for a local model by default, within the limit, unless told not to', async () => {
  const cwd = await scratchFolder(FILES);
  const args = ['audit', 'src', '--limit', '3', '--budget', '2', '--no-control', '--threads', '1'];
  expect((await misnomerJson<AuditSummary>(args, { cwd })).violations).toMatchObject({ sampled: 3 });
  expect(await misnomerJson([...args, '--violation-sample', '0'], { cwd })).not.toHaveProperty('violations');
});
