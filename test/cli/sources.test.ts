// Source files as people save them, and the places that output goes to.
import { execa } from 'execa';
import { mkdir, symlink, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { assetPath } from '../../src/assets.js';
import { MAX_SYNTAX_DEPTH } from '../../src/core/limits.js';
import type { Predictions, SiteListing, Variant } from '../../src/index.js';
import { misnomer, misnomerJson } from '../support/command-line.js';
import { scratchFolder } from '../support/scratch-folder.js';

const CLEAN =
  'def size(año):\n    """Count."""\n    n = 0\n    for día in año:\n        n += día\n    return n\n';
const isPosix = process.platform !== 'win32';

/** Runs a shell script in which `"$@"` is the command line. */
const inShell = (script: string, cwd: string) =>
  execa('bash', ['-o', 'pipefail', '-c', script, '-', process.execPath, assetPath('dist', 'cli.js')], {
    cwd,
    reject: false,
  });

describe('a source file', () => {
  const SAVED = {
    'crlf.py': (text: string) => text.replaceAll('\n', '\r\n'),
    'cr.py': (text: string) => text.replaceAll('\n', '\r'),
    'with a mark.py': (text: string) => `\ufeff${text}`,
    'tabs é.PY': (text: string) => text.replaceAll('    ', '\t'),
  };

  it('gives the same edits and answers however it is saved, and keeps its form', async () => {
    const files = Object.fromEntries(Object.entries(SAVED).map(([path, save]) => [path, save(CLEAN)]));
    const cwd = await scratchFolder({ ...files, 'clean.py': CLEAN });
    const perturbed = async (path: string) =>
      (await misnomerJson<{ variants: Variant[] }>(['perturb', path, '-k', 'all'], { cwd })).variants[0]!;
    const clean = await perturbed('clean.py');
    for (const [path, save] of Object.entries(SAVED))
      expect(await perturbed(path)).toEqual({ ...clean, source: save(clean.source) });

    const { functions } = await misnomerJson<Predictions>(['predict', 'clean.py', ...Object.keys(files)], {
      cwd,
    });
    expect(functions.map(({ confidence }) => confidence)).toEqual(Array(5).fill(functions[0]!.confidence));
  });

  it.runIf(isPosix)('is refused with its cause when it cannot be one', async () => {
    const cwd = await scratchFolder({
      'latin.py': Buffer.from(`# a\n${CLEAN}`, 'latin1'),
      'wide.py': Buffer.from(`\ufeff${CLEAN}`, 'utf16le'),
      'unmarked.py': Buffer.from('def f(): pass', 'utf16le'),
      'huge.py': '',
    });
    await truncate(join(cwd, 'huge.py'), 3e9);
    await mkdir(join(cwd, 'folder.py'));
    await symlink('gone.py', join(cwd, 'link.py'));
    await execa('mkfifo', ['pipe.py'], { cwd });
    const causes = {
      'latin.py': 'not UTF-8 text \\(line 2 ',
      'wide.py': 'UTF-16',
      'unmarked.py': 'UTF-16',
      'huge.py': 'larger than the limit',
      'folder.py': 'a directory',
      'link.py': 'no such file',
      'pipe.py': 'a pipe',
    };
    for (const [path, cause] of Object.entries(causes)) {
      const { exitCode, stderr } = await misnomer(['sites', path], { cwd });
      expect([exitCode, stderr]).toEqual([2, expect.stringMatching(`^misnomer: ${path}: .*${cause}.*$`)]);
    }
  });

  it('has its syntax error named, while its other functions are edited', async () => {
    const cwd = await scratchFolder({ 'a.py': `def bad(x):\n    return g(x,\n${CLEAN}` });
    const { stdout, stderr } = await misnomer(['perturb', 'a.py'], { cwd });
    expect(stdout).toContain('1 edit');
    expect(stderr).toMatch(/syntax error at line 2/);
  });

  // In a new process, where frames are at their largest, and with a quarter of the stack taken away.
  it.each([
    [
      'a.py',
      (deep: (text: string) => string) =>
        `def f(x):\n  while x:\n    y = x${deep(' + x')}\n    z = ${deep('[')}x${deep(']')}\n`,
    ],
    [
      'A.java',
      (deep) =>
        `class A { void f(int x) { for (; x${deep(' + x')} > 0; x++) {\nint y = x${deep(' + x')};\n${deep('if (x > 0) {} else ')}{}\n} } }`,
    ],
    [
      'a.ts',
      (deep) =>
        `function f(x) { for (; x; x++) {\nlet y = ${deep('[')}true${deep(']')};\ng();\n${deep('{')}${deep('}')}\n} }`,
    ],
  ])('%s is edited when it nests to just inside the limit', async (path, write) => {
    const cwd = await scratchFolder({ [path]: write((text) => text.repeat(MAX_SYNTAX_DEPTH - 12)) });
    const args = ['perturb', path, '-k', '20', '--allow-unproven', '--json'];
    const { stdout, stderr } = await execa(
      process.execPath,
      ['--stack-size=738', assetPath('dist', 'cli.js'), ...args],
      { cwd },
    );
    expect([stderr, stdout.includes('rename-local')]).toEqual(['', true]);
  });
});

describe('output', () => {
  it('shows only the changed part of a minified line', async () => {
    const padding = 'g(1);'.repeat(1000);
    const cwd = await scratchFolder({ 'a.js': `${padding}function f(){let a=1;return a}${padding}` });
    const { stdout } = await misnomer(['perturb', 'a.js', '--kinds', 'rename', '--words', 'b'], { cwd });
    expect(stdout).toMatch(/^\+….{50,100}let b=1;return b.{200,400}…$/m);
  });

  it('holds no character that a terminal obeys, even as JSON', async () => {
    const name = '"\x1b[2J\x9b2J\u202e"';
    const cwd = await scratchFolder({ 'a.js': `({ ${name}(x) { return x; } })` });
    const [text, json] = [
      await misnomer(['sites', 'a.js'], { cwd }),
      await misnomer(['sites', 'a.js', '--json'], { cwd }),
    ];
    expect(text.stdout + json.stdout).toMatch(/^[\n -~]+$/);
    expect((JSON.parse(json.stdout) as SiteListing).functions[0]!.name).toBe(name);
  });

  it.runIf(process.platform === 'linux').each([
    ['"$@" sites long.py | head -c 1', 0, /^$/],
    ['"$@" sites missing.py 2> /dev/full', 2, /^$/],
    ['"$@" sites long.py > /dev/full', 2, /^misnomer: standard output: no space left on device$/],
    ['ulimit -f 1; "$@" sites long.py --json > out', 2, /^misnomer: standard output: file too large$/],
    ['"$@" audit a.py -k all --max-flip-rate 0 --threads 1 --no-control --device cpu | true', 1, /^$/],
  ])('%s exits with %i', async (script, code, message) => {
    const cwd = await scratchFolder({ 'a.py': CLEAN, 'long.py': CLEAN.repeat(300) });
    const { exitCode, stderr } = await inShell(script, cwd);
    expect([exitCode, stderr]).toEqual([code, expect.stringMatching(message)]);
  });
});
