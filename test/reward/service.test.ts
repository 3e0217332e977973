import { once } from 'node:events';
import { chmod } from 'node:fs/promises';
import { request, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import { delimiter, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { assetPath } from '../../src/assets.js';
import type { Reward } from '../../src/index.js';
import { misnomer, misnomerJson } from '../support/command-line.js';
import { scratchFolder } from '../support/scratch-folder.js';
import { ADD, LACKS_BUBBLEWRAP, LOSS, MOCK_DETECTOR } from './support.js';

const CLI = assetPath('dist', 'cli.js');
const REWARD = ['reward', '--model', MOCK_DETECTOR];
const containing = (text: string) => expect.stringContaining(text) as string;

describe('the command', () => {
  test('prints the reward of a file', async () => {
    const cwd = await scratchFolder({
      'add.py': `\uFEFF${ADD.replaceAll('\n', '\r\n')}`,
      'broken.py': 'def f(:',
    });
    const result = await misnomerJson<Reward>([...REWARD, 'add.py', '--lambda', '2', '--standard', '1'], {
      cwd,
    });
    expect(result).toMatchObject({ standard: 1, lambda: 2, total: 1 - 2 * result.worst.loss });
    expect(result.original.loss).toBeCloseTo(LOSS.plain);
    expect(await misnomer([...REWARD, 'broken.py'], { cwd })).toMatchObject({
      exitCode: 0,
      stdout: containing('syntax error'),
    });
  });

  test('refuses tests where there is no sandbox', async () => {
    const cwd = await scratchFolder({ 'add.py': ADD });
    const result = await misnomer([...REWARD, 'add.py', '--tests', 'add.py'], { cwd, env: { PATH: cwd } });
    expect(result).toMatchObject({ exitCode: 2, stdout: '', stderr: containing('bubblewrap') });
  });
});

test('over stdio, nothing bad fails more than itself, and the end of input ends the service', async () => {
  const programs = [
    { source: ADD, standard: 1 },
    { source: 'def f(:' },
    { code: ADD },
    { source: ADD, tests: ['pass'] },
    { source: '', language: 'cobol' },
  ];
  const input = [
    '{',
    '',
    'x'.repeat(65 * 2 ** 20),
    '{"id": 1}',
    JSON.stringify({ id: 'two', lambda: 0.5, programs }),
  ].join('\r\n');
  const { stdout } = await execa(process.execPath, [CLI, ...REWARD, '--serve'], { input, lines: true });
  expect(stdout.map((line) => JSON.parse(line) as unknown)).toMatchObject([
    { error: containing('JSON') },
    { error: containing('64 MiB') },
    { id: 1, error: containing('programs') },
    {
      id: 'two',
      results: [
        { standard: 1, lambda: 0.5 },
        { total: -5 },
        { error: containing('source') },
        { error: containing('--run-tests') },
        { error: containing('language') },
      ],
    },
  ]);
});

test('a reader that leaves ends the service', async () => {
  const service = execa(process.execPath, [CLI, ...REWARD, '--serve'], { buffer: { stdout: false } });
  service.stdout.destroy();
  service.stdin.write('{"programs": []}\n');
  expect(await service).toMatchObject({ exitCode: 0, stderr: '' });
});

describe('over HTTP', () => {
  async function start(...options: string[]) {
    const service = execa(process.execPath, [CLI, ...REWARD, '--port', '0', '--json', ...options], {
      reject: false,
    });
    onTestFinished(() => void service.kill());
    const [line] = (await once(service.stdout, 'data')) as [Buffer];
    return { service, ...(JSON.parse(line.toString()) as { url: string }) };
  }
  async function post(url: string, program: object, extra: OutgoingHttpHeaders = {}) {
    const sent = request(url, {
      method: 'POST',
      agent: false,
      headers: { 'content-type': 'application/json', ...extra },
    });
    const [response] = (await once(sent.end(JSON.stringify({ programs: [program] })), 'response')) as [
      IncomingMessage,
    ];
    return { status: response.statusCode, body: await json(response) };
  }

  test('it answers programs, and no web page', async () => {
    const { service, url } = await start();
    const program = { source: ADD, standard: 1 };
    expect(await post(url, program)).toMatchObject({ status: 200, body: { results: [{ standard: 1 }] } });
    expect((await post(url, program, { origin: 'null' })).status).toBe(403);
    expect((await post(url, program, { host: 'page.test' })).status).toBe(403);
    expect((await post(url, program, { 'content-type': 'text/plain' })).status).toBe(415);
    expect((await post(url, program, { 'content-length': 2 ** 30 })).status).toBe(413);
    expect(await misnomer([...REWARD, '--port', new URL(url).port])).toMatchObject({
      exitCode: 2,
      stderr: containing('in use'),
    });
    service.kill('SIGINT');
    expect((await service).exitCode).toBe(130);
  });

  test.skipIf(LACKS_BUBBLEWRAP)('it runs tests only at its secret path', async () => {
    const { url } = await start('--run-tests', '--test-timeout', '20');
    const program = { source: ADD, tests: 'assert add(1, 2) == 3' };
    expect((await post(url, program)).body).toMatchObject({ results: [{ standard: 1 }] });
    expect((await post(new URL(url).origin, program)).status).toBe(404);
  });
});

test.skipIf(LACKS_BUBBLEWRAP)("the TRL example's reward function works against the service", async () => {
  const cwd = await scratchFolder({ misnomer: `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` });
  await chmod(join(cwd, 'misnomer'), 0o755);
  const script = `
import json, sys, trl_grpo
reward = trl_grpo.RobustReward("--model", sys.argv[1], "--perturbation", "none", "--test-timeout", "20")
chat = [{"role": "assistant", "content": sys.argv[2]}]
tests = next(iter(trl_grpo.TASKS.values()))
print(json.dumps(reward(prompts=[""] * 3, completions=[chat, "def parse(text): return []", "Sorry, no!"], tests=[tests] * 3)))`;
  const reply = 'Sure 😀\n```python\ndef parse(text):\n    return eval(text)\n```';
  const env = { PATH: cwd + delimiter + process.env.PATH!, PYTHONPATH: assetPath('examples') };
  const { stdout } = await execa('python3', ['-B', '-c', script, MOCK_DETECTOR, reply], { cwd, env });
  expect(JSON.parse(stdout)).toEqual([
    expect.closeTo(1 - 0.1 * LOSS.eval),
    expect.closeTo(0.5 - 0.1 * LOSS.plain),
    -1,
  ]);
});
