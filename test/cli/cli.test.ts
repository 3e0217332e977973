import { cp, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { assetPath } from '../../src/assets.js';
import type { AttackResult, AuditSummary, Predictions, SiteListing, Variant } from '../../src/index.js';
import { misnomer, misnomerJson } from '../support/command-line.js';
import { CONSTRUCTOR, WORD_COUNTER } from '../support/samples.js';
import { scratchFolder } from '../support/scratch-folder.js';

const FILES = {
  'words.py': WORD_COUNTER.text,
  'point.py': CONSTRUCTOR.text,
  'empty.py': 'x = 1\n',
  'bare.py': 'def one():\n    return 1\n',
  'broken.py': 'def f(a):\n    return a +* )\n',
  'latin.py': Buffer.from('def f(caf\xe9): pass\n', 'latin1'),
  'binary.py': Uint8Array.of(0, 1, 2),
  'notes.txt': 'hello\n',
};

describe('the command line', () => {
  it('attacks a function, prints its diff and leaves the file alone', async () => {
    const cwd = await scratchFolder(FILES);
    const args = ['attack', 'words.py', '--kinds', 'rename-local', '-k', '2'];
    const result = await misnomerJson<AttackResult>(args, { cwd });
    expect(result).toMatchObject({
      function: 'count_words',
      line: 1,
      flipped: true,
      edits: [{ kind: 'rename-local', proven: true }],
    });

    const { stdout } = await misnomer(args, { cwd });
    const changed = result.source.split('\n').filter((line) => !WORD_COUNTER.text.includes(line));
    for (const text of [result.after.prediction, ...changed.map((line) => `+${line}`)])
      expect(stdout).toContain(text);
    expect(await readFile(join(cwd, 'words.py'), 'utf8')).toBe(WORD_COUNTER.text);
  });

  it('lists sites and refusals, and marks unproven edits', async () => {
    const cwd = await scratchFolder(FILES);
    const [listing] = (await misnomerJson<SiteListing>(['sites', 'words.py', '--kinds', 'rename'], { cwd }))
      .functions;
    expect(listing!.sites).toContainEqual({ kind: 'rename-local', line: 2, name: 'counts', proven: true });
    expect(listing!.refused).toMatchObject([{ kind: 'rename-parameter', name: 'text' }]);

    const args = [
      'perturb',
      'words.py',
      '--kinds',
      'rename-parameter',
      '--allow-unproven',
      '--words',
      'for,body',
    ];
    const { variants } = await misnomerJson<{ variants: Variant[] }>(args, { cwd });
    expect(variants).toMatchObject([
      { source: WORD_COUNTER.text.replaceAll('text', 'body'), edits: [{ proven: false }] },
    ]);
    expect((await misnomer(args, { cwd })).stdout).toContain('text → body (unproven)');
  });

  it('predicts for a folder, honouring .gitignore and naming the files that it cannot read', async () => {
    const cwd = await scratchFolder({ ...FILES, '.gitignore': 'bare.py\n' });
    const { functions, skipped } = await misnomerJson<Predictions>(['predict', '.'], { cwd });
    expect(functions).toMatchObject([
      { file: 'point.py', name: '__init__', line: 2, prediction: 'init' },
      { file: 'words.py' },
    ]);
    expect(skipped.map((message) => message.split(':')[0])).toEqual(['binary.py', 'broken.py', 'latin.py']);
  });

  it('audits the same functions, with the same outcome, on one thread as on two', async () => {
    const cwd = await scratchFolder(FILES);
    const run = (...args: string[]) =>
      misnomerJson<AuditSummary>(['audit', '.', '--kinds', 'rename', ...args], { cwd });
    const summary = await run('--threads', '2');
    expect(summary).toMatchObject({
      functions: 3,
      attacked: 2,
      withoutSites: 1,
      flipRate: summary.flipped / 2,
    });
    expect(summary.flipped).toBeGreaterThan(0);
    expect({ ...(await run('--threads', '1', '--limit', '3')), seconds: 0 }).toEqual({
      ...summary,
      seconds: 0,
    });
    expect(await run('--limit', '1')).toMatchObject({ attacked: 1 });
  });

  it('audits each of two functions that share a name and a line, once', async () => {
    const cwd = await scratchFolder({
      'A.java': 'class A { int get() { return 1; } int get(int key) { return key + 1; } }',
    });
    const summary = await misnomerJson(['audit', 'A.java', './A.java', '--kinds', 'rename'], { cwd });
    expect(summary).toMatchObject({ functions: 2, attacked: 1, withoutSites: 1 });
  });

  it.each([
    [['attack', 'notes.txt'], /notes\.txt: .*language/],
    [['attack', 'missing.py'], /missing\.py: no such file/],
    [['attack', '.'], /\.: .*directory/],
    [['attack', 'empty.py'], /empty\.py: no function/],
    [['attack', 'words.py', '--line', '40'], /words\.py: no function at line 40/],
    [['attack', 'bare.py', '--kinds', 'rename'], /bare\.py: one has no site/],
    [['attack', 'words.py', '--kinds', 'rename', '--words', 'for,word'], /words\.py: .*given words/],
    [['attack', 'broken.py'], /broken\.py: .*syntax error at line 2/],
    [['predict', 'binary.py'], /binary\.py: a binary file/],
    [['sites', 'latin.py'], /latin\.py: not UTF-8/],
    [['audit', 'latin.py'], /latin\.py: not UTF-8/],
    [['attack', 'words.py', '--model', 'nothing'], /nothing: neither a bundled model/],
    [['attack', 'words.py', '--model', 'words.py'], /write "cmd:COMMAND"/],
    [['attack', 'words.py', '--model', 'localhost:8080/v1'], /start with http:/],
    [['attack', 'words.py', '--model', 'someone/model'], /write hf:someone\/model/],
    [['attack', 'words.py', '-k', '0'], /-k.*above 0/],
    [['attack', 'words.py', '--kinds', 'renam'], /rename-local/],
    [['attack', 'words.py', '--method', 'exhaustive', '-k', '2'], /one edit only/],
    [['atack'], /Did you mean attack/],
  ])('refuses %j with exit code 2 and one line', async (args, message) => {
    const { exitCode, stdout, stderr } = await misnomer(args, { cwd: await scratchFolder(FILES) });
    expect({ exitCode, stdout, lines: stderr.split('\n').length }).toEqual({
      exitCode: 2,
      stdout: '',
      lines: 1,
    });
    expect(stderr).toMatch(message);
  });

  it('gives exit code 3 for a damaged model', async () => {
    const cwd = await scratchFolder({ ...FILES, 'model/misnomer.json': '{' });
    await cp(assetPath('models', 'summarizer'), join(cwd, 'model'), { recursive: true, force: false });
    const { exitCode, stderr } = await misnomer(['attack', 'words.py', '--model', 'model'], { cwd });
    expect(exitCode).toBe(3);
    expect(stderr).toMatch(/^misnomer: damaged model: model.misnomer\.json: not valid JSON.*$/);
  });

  it('writes no colour to a pipe, even in CI, unless it is forced to', async () => {
    const cwd = await scratchFolder({ 'words.py': WORD_COUNTER.text });
    const perturb = async (env: Record<string, string | undefined>) =>
      (await misnomer(['perturb', 'words.py'], { cwd, env })).stdout;
    expect(await perturb({ CI: 'true' })).not.toContain('\x1b');
    expect(await perturb({ FORCE_COLOR: '1', NO_COLOR: undefined })).toContain('\x1b[');
  });

  it('prints escape sequences in source code as text', async () => {
    const cwd = await scratchFolder({ 'a.py': 'def f():\n    x = "\x1b[2J"\n    return x\n' });
    const { stdout } = await misnomer(['perturb', 'a.py', '--kinds', 'rename-local'], { cwd });
    expect(stdout).toContain('"\\x1b[2J"');
  });

  it.each(['attack', 'audit'])('%s leaves no trace of the runtime’s telemetry', async (command) => {
    const [cwd, home] = [await scratchFolder(FILES), await scratchFolder()];
    // The runtime keeps quiet by itself when it sees CI.
    const env = { HOME: home, XDG_CACHE_HOME: undefined, CI: undefined, ORT_DISABLE_TELEMETRY: undefined };
    await misnomerJson([command, 'words.py', '--device', 'cpu'], { cwd, env });
    expect(await readdir(home)).toEqual([]);
  });
});
