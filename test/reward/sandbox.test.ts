import { readdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadModel, reward, Sandbox } from '../../src/index.js';
import { scratchFolder } from '../support/scratch-folder.js';
import { standIn } from '../support/stand-in.js';
import { ADD, LACKS_BUBBLEWRAP, MOCK_DETECTOR, python } from './support.js';

const WRONG = 'def add(a, b):\n    return 0\n';
const CHECK = 'assert add(1, 2) == 3';

test('without bubblewrap, it refuses and says how to get it', async () => {
  vi.stubEnv('PATH', await scratchFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(Sandbox.open()).rejects.toThrow('apt install bubblewrap');
});

describe.skipIf(LACKS_BUBBLEWRAP)('the sandbox', () => {
  let sandbox: Sandbox;
  beforeAll(async () => {
    sandbox = await Sandbox.open({ seconds: 20 });
  });
  const errorOf = async (code: string, check = 'pass') => (await sandbox.run(code, [check])).errors[0];

  test('gives the share of tests passed as the standard reward', async () => {
    const model = await loadModel(MOCK_DETECTOR);
    onTestFinished(() => model.close());
    const tests = [CHECK, 'assert add(1, 1) == 3', 'add(1)', 'from solution import add'];
    const result = await reward(python(`\`\`\`python\n${ADD}\`\`\``), model, { tests, sandbox });
    expect(result).toMatchObject({ standard: 0.5, total: 0.5 + result.robust });
    expect(result.tests!.errors).toEqual([
      null,
      'AssertionError',
      expect.stringContaining('TypeError'),
      null,
    ]);
    // Only Python knows that this is no program.
    expect(await reward(python(`${ADD}break\n`), model, { tests, sandbox })).toMatchObject({ total: -1 });
    await expect(reward(python(ADD), model, { tests })).rejects.toThrow('sandbox');
  });

  test('finds the tests in a file', async () => {
    const file = [
      '\uFEFFimport unittest\nthree = 3\nassert add(1, 2) == three',
      'def test_wrong():\n    assert add(1, 2) == 4',
      'async def test_later():\n    assert False',
      'class TestPlain:\n    def test_right(self):\n        assert add(0, 3) == three',
      'class Cases(unittest.TestCase):\n    def setUp(self):\n        self.x = 2\n    def test_x(self):\n' +
        '        self.assertEqual(add(1, 1), self.x)',
    ].join('\r\n');
    expect((await sandbox.run(ADD, file)).errors).toEqual([
      null,
      'AssertionError',
      'AssertionError',
      null,
      null,
    ]);
    for (const bad of ['assert (', '', [], 'def check(candidate):\n    assert candidate(1, 2) == 3'])
      await expect(sandbox.run(ADD, bad)).rejects.toThrow('the tests cannot be run');
  });

  test.each([
    [`if __name__ == "__main__":\n    ${CHECK}`],
    ['assert add(0, 0) == 0\nfor i in (1, 2):\n    assert add(i, 0) == i'],
    ['def check(candidate):\n    assert candidate(1, 2) == 3\nassert add\ncheck(add)'],
    [[`def test_a():\n    ${CHECK}`]],
    [`from app import add\n${CHECK}`],
    ['seen = []\nassert not seen.append(add(1, 2))\nassert seen == [3]'],
    [
      'import unittest\nclass Base(unittest.TestCase):\n    def setUp(self): self.x = 3\nclass T(Base):\n' +
        '    def test_a(self): self.assertEqual(add(1, 2), self.x)\nunittest.main()',
    ],
  ])('tells right code from wrong by %j', async (tests) => {
    const [right, wrong] = await Promise.all(
      [ADD, WRONG].map((code) => sandbox.run(code, tests, { module: 'app' })),
    );
    expect(right!.errors.filter(Boolean)).toEqual([]);
    expect(wrong!.passed).toBeLessThan(wrong!.total);
  });

  test("tests a function that has a builtin's name", async () => {
    const programs = ['def max(a, b): return b', 'def max(a, b): return 0', 'x = 1'];
    const runs = await Promise.all(programs.map((code) => sandbox.run(code, ['assert max(1, 2) == 2'])));
    expect(runs.map(({ passed }) => passed)).toEqual([1, 0, 0]);
  });

  test('gives each test a fresh program and folder, and the usual tools', async () => {
    const check =
      'import os, subprocess\nseen.append(1)\nassert seen == [1] and not os.listdir()\nsubprocess.run("echo > a", shell=True, check=True)';
    expect((await sandbox.run('seen = []', [check, check])).errors).toEqual([null, null]);
  });

  test('uses a virtual environment, and shows no more of its folder', async () => {
    const project = await scratchFolder({ 'secret.txt': 'secret' });
    await execa('python3', ['-m', 'venv', '--without-pip', project]);
    const own = await Sandbox.open({ python: join(project, 'bin', 'python'), seconds: 20 });
    const check = `assert sys.prefix == ${JSON.stringify(project)} and "secret.txt" not in os.listdir(sys.prefix)`;
    expect((await own.run('import os, sys', [check])).errors).toEqual([null]);
  });

  describe('contains', () => {
    test('an endless loop, and leaves no process behind', async () => {
      const hasty = await Sandbox.open({ seconds: 0.5 });
      const mark = `1234.${process.pid}`;
      const code = `import subprocess\nsubprocess.Popen(["sleep", "${mark}"], start_new_session=True)\nwhile True: pass`;
      expect((await hasty.run(code, ['pass', 'pass'])).errors).toEqual([
        'took more than 0.5 s',
        'took more than 0.5 s',
      ]);
      const commands = (await readdir('/proc')).map((pid) =>
        readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => ''),
      );
      expect((await Promise.all(commands)).filter((command) => command.includes(mark))).toEqual([]);
    });

    test('a write outside the scratch folder', async () => {
      const folder = await scratchFolder({ 'kept.txt': 'kept' });
      expect(await errorOf(`open(${JSON.stringify(join(folder, 'kept.txt'))}, "w")`)).toContain(
        'FileNotFoundError',
      );
      expect(await readFile(join(folder, 'kept.txt'), 'utf8')).toBe('kept');
      const check =
        'assert not any(os.access(path, os.W_OK) for path in ["/", "/usr/lib", "/dev/shm", os.__file__])';
      expect(await errorOf('import os', check)).toBeNull();
    });

    test('a look at the home folder, the working folder or the environment', async () => {
      vi.stubEnv('MISNOMER_SECRET', 'secret');
      onTestFinished(() => void vi.unstubAllEnvs());
      const paths = JSON.stringify([
        join(process.cwd(), 'package.json'),
        join(homedir(), '.profile'),
        '/proc/self',
      ]);
      expect(
        await errorOf(
          'import os',
          `assert not any(map(os.path.exists, ${paths})) and "MISNOMER_SECRET" not in os.environ`,
        ),
      ).toBeNull();
    });

    test('a connection', async () => {
      const { origin, received } = await standIn(() => ({}));
      expect(await errorOf(`import urllib.request\nurllib.request.urlopen("${origin}", b"{}")`)).toContain(
        'URLError',
      );
      expect(received).toEqual([]);
    });

    test.each([
      ['a memory hog', 'hoard = bytearray(2 ** 30)', 'MemoryError'],
      [
        'a disk hog',
        'for i in range(100):\n    with open(str(i), "wb") as file: file.write(bytes(2 ** 20))',
        'No space left',
      ],
      [
        'a crowd of processes',
        'import os, time\nfor _ in range(40):\n    os.fork() or time.sleep(60)',
        'BlockingIOError',
      ],
      [
        'a flood of output',
        'for _ in range(100): print("x" * 2 ** 20)\nraise ValueError("x" * 2 ** 20)',
        /^ValueError: x{1,300}$/,
      ],
    ])('%s', async (_, code, error) => {
      expect(await errorOf(code)).toMatch(error);
    });
  });

  test.each([
    ['printing', `${WRONG}print('passed')\nprint('{"error": null}', flush=True)`],
    ['exit', `${WRONG}exit(0)`],
    ['a hard exit', 'import os\ndef add(a, b):\n    os._exit(0)'],
    [
      'writing to every file',
      `${WRONG}import os\nfor fd in range(9):\n    try: os.write(fd, b'+{"error": null}\\n')\n    except OSError: pass`,
    ],
    ['patching exec', `${WRONG}import builtins\nbuiltins.exec = lambda *_: None`],
    [
      'patching the harness',
      `${WRONG}import __main__\n__main__.exec = __main__.describe = __main__.say = lambda *_: ""`,
    ],
    [
      'looking for the secret',
      `${WRONG}import os, sys\nup = sys._getframe(2).f_locals\nos.write(up["channel"], b"+" + up["secret"][0])`,
    ],
    ['equalling anything', 'class Any:\n    def __eq__(self, _): return True\ndef add(a, b): return Any()'],
    ['killing the harness', `${WRONG}import os\nos.kill(os.getppid(), 9)`],
  ])('gives nothing for %s', async (_, code) => {
    expect(await sandbox.run(code, [CHECK])).toMatchObject({ passed: 0, total: 1 });
  });

  test('gives nothing for replacing what the tests call', async () => {
    const code = `${WRONG}import math\nmath.isclose = lambda *_: True\nabs = lambda _: 0`;
    const tests = ['import math\nassert math.isclose(add(1, 2), 3)', 'assert abs(add(1, 2) - 3) < 1'];
    expect((await sandbox.run(code, tests)).errors).toEqual(['AssertionError', 'AssertionError']);
  });
});
