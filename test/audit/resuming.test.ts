import { cp, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { assetPath } from '../../src/assets.js';
import { audit, readAudit, type AuditOptions, type AuditSummary } from '../../src/index.js';
import { misnomer, misnomerJson } from '../support/command-line.js';
import { scratchFolder } from '../support/scratch-folder.js';
import { outcomeIn, untilResults } from './processes.js';
import { DETECTOR, HARMLESS, query, ZEBRA, ZEBRA_FLAGS } from './samples.js';

it('never mixes two audits in one folder, nor overwrites what is not its own', async () => {
  const cwd = await scratchFolder({
    'a.py': query('a'),
    'mine/report.html': 'mine',
    'theirs/audit.json': '{}',
  });
  const run = (options: AuditOptions) => audit([join(cwd, 'a.py')], { ...ZEBRA, out: cwd, ...options });
  await expect(run({ out: join(cwd, 'mine'), restart: true })).rejects.toThrow(
    /report\.html: is not from an audit/,
  );
  await expect(run({ out: join(cwd, 'theirs'), restart: true })).rejects.toThrow(
    /not the record of an audit/,
  );
  expect(await readFile(join(cwd, 'mine', 'report.html'), 'utf8')).toBe('mine');

  await expect(run({ method: 'ao' })).rejects.toThrow(/needs gradients/);
  await run({});
  await expect(run({ seed: 1 })).rejects.toThrow(/--seed was 0/);
  await expect(run({ model: `${DETECTOR} --large` })).rejects.toThrow(/its model was cmd:/);
  await writeFile(join(cwd, 'a.py'), HARMLESS);
  await expect(run({})).rejects.toThrow(/a\.py has changed/);
  expect(outcomeIn(cwd).results).toMatchObject([{ function: 'a' }]);
  await run({ restart: true });
  expect(outcomeIn(cwd).results).toMatchObject([{ function: 'add' }]);
});

it('notices that the model behind a name has changed', async () => {
  const script = await readFile(join(import.meta.dirname, 'detector.js'), 'utf8');
  const cwd = await scratchFolder({ 'a.py': query('a'), 'model.mjs': script });
  const run = () => audit([join(cwd, 'a.py')], { ...ZEBRA, model: 'cmd:node model.mjs', cwd, out: cwd });
  await run();
  await writeFile(join(cwd, 'model.mjs'), script.replace('0.9', '0.8'));
  await expect(run()).rejects.toThrow(/the model cmd:node model\.mjs has changed/);
});

it('compares what a model says of itself only within a release, which may reword it', async () => {
  const cwd = await scratchFolder({ 'a.py': query('a') });
  const run = () => audit([join(cwd, 'a.py')], { ...ZEBRA, out: cwd });
  const store = async (changes: object) => {
    const path = join(cwd, 'audit.json');
    const manifest = JSON.parse(await readFile(path, 'utf8')) as { model: object };
    await writeFile(path, JSON.stringify({ ...manifest, model: { ...manifest.model, ...changes } }));
  };
  await run();
  await store({ facts: 'other' });
  await expect(run()).rejects.toThrow('has changed');
  await store({ release: undefined });
  expect(await run()).toMatchObject({ attacked: 1 });
});

it('ends with exit 3 when the model dies, keeps its results, and then fails the gate', async () => {
  const cwd = await scratchFolder({ 'a.py': ['a', 'b', 'kill_switch', 'c'].map(query).join(''), armed: '' });
  const key = 'sk-0123456789';
  const model = ['--model', `${DETECTOR} --api-key ${key}`];
  const args = ['audit', 'a.py', ...ZEBRA_FLAGS, ...model, '--out', 'out', '--max-flip-rate', '0.9'];
  expect((await misnomer(args, { cwd })).exitCode).toBe(3);
  expect(await untilResults(join(cwd, 'out'), 0, Promise.resolve())).toBe(2);

  await Promise.all(['armed', 'dead'].map((name) => rm(join(cwd, name))));
  const { exitCode, stdout } = await misnomer(args, { cwd });
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/no truth.*failed: the flip rate of 100.0% is above/s);
  expect(outcomeIn(join(cwd, 'out')).results).toHaveLength(4);
  for (const name of ['audit.json', 'results.jsonl', 'resume.jsonl', 'results.sarif', 'report.html'])
    expect(await readFile(join(cwd, 'out', name), 'utf8')).not.toContain(key);
});

it('refuses a second run on a folder, even beside a suspended one, and passes no gate when interrupted or idle', async () => {
  const cwd = await scratchFolder({
    'a.py': query('a') + query('sleepy'),
    'bare.py': 'def f():\n    pass\n',
  });
  const args = ['audit', 'a.py', ...ZEBRA_FLAGS, '--out', 'out', '--max-flip-rate', '1', '--json'];
  const first = misnomer(args, { cwd });
  await untilResults(join(cwd, 'out'), 1, first);
  // As after Ctrl+Z: its lock grows old while the second run waits.
  first.kill('SIGSTOP');
  const second = await misnomer(args, { cwd });
  first.kill('SIGCONT');
  first.kill('SIGINT');
  expect(second.exitCode).toBe(2);
  expect(second.stderr).toContain(`out: another audit is writing to this folder; end process ${first.pid!},`);
  const { exitCode, stdout } = await first;
  expect(exitCode).toBe(130);
  expect(JSON.parse(stdout)).toMatchObject({ attacked: 1, complete: false, gate: { passed: false } });

  const idle = await audit([join(cwd, 'bare.py')], { ...ZEBRA, maxFlipRate: 1 });
  expect(idle.gate).toMatchObject({ passed: false, reason: 'no function was attacked' });
});

// The fixture was written by the release that introduced the format, and is never regenerated.
it('an audit of format 1 still opens and resumes', async () => {
  const cwd = await scratchFolder();
  await cp(assetPath('test', 'fixtures', 'audit-format-1'), cwd, { recursive: true });
  const names = async () => {
    const found = [];
    for await (const result of (await readAudit(join(cwd, 'out'))).results()) found.push(result.function);
    return found;
  };
  expect(await names()).toEqual(['get_area', 'set_side']);
  const model = assetPath('test', 'fixtures', 'format-1', 'model');
  const args = ['audit', 'square.py', '--out', 'out', '--model', model, '--device', 'cpu', '--threads', '1'];
  expect(await misnomerJson<AuditSummary>(args, { cwd })).toMatchObject({ attacked: 3, complete: true });
  expect(await names()).toEqual(['get_area', 'set_side', 'get_perimeter']);
});
