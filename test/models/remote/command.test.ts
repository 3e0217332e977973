import { execa } from 'execa';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { assetPath } from '../../../src/assets.js';
import { ModelError } from '../../../src/core/errors.js';
import type { AttackResult } from '../../../src/core/results.js';
import { attack, type Program } from '../../../src/index.js';
import { misnomer } from '../../support/command-line.js';
import { WORD_COUNTER } from '../../support/samples.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { ONE, opened, programOf } from './support.js';

const PATIENTLY = { timeout: 60_000 };

async function modelCommand(mode: string) {
  const cwd = await scratchFolder({ 'words.py': WORD_COUNTER.text, log: '' });
  const entries = async () =>
    (await readFile(join(cwd, 'log'), 'utf8'))
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line) as { pids?: number[]; programs?: Program[] });
  return {
    cwd,
    name: `cmd:"${process.execPath}" "${assetPath('test', 'support', 'model-command.mjs')}" ${mode} log`,
    asked: async () => (await entries()).flatMap(({ programs = [] }) => programs),
    pids: async () => [...new Set((await entries()).flatMap(({ pids = [] }) => pids))],
  };
}

/** A zombie has ended; only a container's first process may be slow to collect it. */
async function expectEnded(pids: number[]) {
  expect(pids).toHaveLength(2);
  await vi.waitFor(async () => {
    const { stdout } = await execa('ps', ['-o', 'stat=', '-p', pids.join()], { reject: false });
    expect(stdout.replace(/Z\S*/g, '').trim()).toBe('');
  }, PATIENTLY);
}

const replying = (line: string) => `cmd:read request; echo '${line}'; cat >/dev/null`;

describe('a model behind a command', () => {
  it.each(['scores', 'labels'])('is flipped from its %s, and asked once for each text', async (mode) => {
    const { name, cwd, asked } = await modelCommand(mode);
    const result = await attack(WORD_COUNTER, await opened(name, { cwd }), {
      words: ['calm', 'danger'],
      kinds: ['rename-local'],
    });
    expect(result).toMatchObject({
      flipped: true,
      method: 'black-box',
      device: 'external',
      before: { prediction: 'safe', confidence: mode === 'scores' ? 0.875 : 1 },
      after: { prediction: 'risky' },
    });
    expect(Number.isFinite(result.after.loss)).toBe(true);
    const programs = await asked();
    expect(new Set(programs.map(({ source }) => source)).size).toBe(programs.length);
    expect(programs).toContainEqual({ language: 'python', source: result.source.trimEnd() });
  });

  it.each([
    ['Loading weights', 'its reply is not JSON: Loading weights'],
    ['{"id": 1, "results": [{"scores": {"a": NaN}}]}', 'its reply is not JSON'],
    ['{"id": 7, "results": [{"prediction": "a"}]}', 'it answered request 1 with the id 7'],
    ['{"id": 1, "results": []}', 'it gave 0 results for 1 program'],
    ['{"id": 1, "results": [{"scores": {"a": -2.5}}]}', 'results.0.scores.a: a score must be a probability'],
    ['{"id": 1, "results": [{"scores": {"a": "0.5"}}]}', 'results.0.scores.a: a score must be a probability'],
    ['{"id": 1, "results": [{"scores": {}}]}', 'no label has a score above 0'],
    ['{"id": 1, "results": [{"label": "a"}]}', 'needs scores or a prediction'],
    ['{"id": 1, "error": "out of memory"}', 'it reported an error: "out of memory"'],
  ])('refuses the reply %s', async (line, message) => {
    const failure = (await opened(replying(line))).predict(ONE);
    await expect(failure).rejects.toThrow(ModelError);
    await expect(failure).rejects.toThrow(message);
  });

  it('keeps the margin on the side of the prediction', async () => {
    const model = await opened(replying('{"id": 1, "results": [{"scores": {"a": 0.5, "b": 0.5}}]}'));
    expect((await model.score(ONE, 'a'))[0]!.margin).toBeGreaterThan(0);
    expect((await model.score(ONE, 'b'))[0]!.margin).toBeLessThan(0);
    await model.score(ONE, 'misspelt');
    expect(model.note).toContain('no score for "misspelt"');
  });

  it('reports a dead process in one line, with the end of its stderr and no key', async () => {
    const { cwd } = await modelCommand('');
    const model = 'cmd:seq 5000 >&2; echo "bad $MY_API_KEY" >&2; exit 4 # --token inline-secret';
    const { exitCode, stderr } = await misnomer(['predict', 'words.py', '--model', model], {
      cwd,
      env: { MY_API_KEY: 'inherited-secret' },
    });
    expect(exitCode).toBe(3);
    expect(stderr).toMatch(
      /^misnomer: cmd:.*exited with code 4 before it answered; its stderr ends: ….* 5000 bad \*\*\*$/,
    );
    expect(stderr).not.toContain('-secret');
  });

  it('refuses a line that never ends', async () => {
    await expect((await opened('cmd:cat /dev/zero')).predict(ONE)).rejects.toThrow('longer than 16 MB');
  });

  it('starts a process again that dies after it has answered, unless there are no retries', async () => {
    const { name, cwd } = await modelCommand('crash-later');
    const [patient, strict] = [await opened(name, { cwd }), await opened(name, { cwd, retries: 0 })];
    for (const model of [patient, strict]) await model.predict(ONE);
    expect(await patient.predict([programOf('danger')])).toMatchObject([{ prediction: 'risky' }]);
    await expect(strict.predict([programOf('danger')])).rejects.toThrow('exited with code 1');
  });

  it('is known to be dead though a process that it left holds its pipes', async () => {
    const { cwd } = await modelCommand('');
    const keeper = 'while [ -e log ]; do sleep 0.1; done';
    const leave = `require('child_process').spawn('${keeper}', { shell: true, detached: true, stdio: 'inherit' })`;
    const model = await opened(`cmd:"${process.execPath}" -e "${leave}; process.exit(5)"`, { cwd });
    await expect(model.predict(ONE)).rejects.toThrow('exited with code 5');
  });

  it('is sent ASCII, whatever the source holds', async () => {
    const { name, cwd, asked } = await modelCommand('scores');
    const source = 'größe = "\u2028😀"';
    await (await opened(name.replace('cmd:', 'cmd:tee sent | '), { cwd })).predict([programOf(source)]);
    expect(await asked()).toEqual([{ language: 'python', source }]);
    await vi.waitFor(async () => expect(await readFile(join(cwd, 'sent'), 'utf8')).toMatch(/^[ -~]+\n$/));
  });

  it('is a summarizer if its name says so, and its names are then sub-tokens', async () => {
    const reply = '{"id": 1, "results": [{"scores": {"run": 0.375, "getUser": 0.25, "get_user": 0.25}}]}';
    const model = await opened(`${replying(reply)} #task=summarize`);
    expect([model.task, model.normalize('setUserID')]).toEqual(['summarize', 'set user id']);
    expect(await model.predict(ONE)).toEqual([{ prediction: 'get user', confidence: 0.5 }]);
    await expect(opened('cmd:cat #task=names')).rejects.toThrow('classify, summarize, generate');
  });

  it('times out', async () => {
    const model = await opened('cmd:cat >/dev/null', { requestTimeout: 0.05 });
    await expect(model.predict(ONE)).rejects.toThrow('no line on stdout within 0.05 s');
  });

  it.each(['SIGINT', 'SIGKILL'] as const)(
    'leaves no process after %s in the middle of a request',
    async (signal) => {
      const { name, cwd, asked, pids } = await modelCommand('hang');
      const run = misnomer(['attack', 'words.py', '--json', '--request-timeout', '3600', '--model', name], {
        cwd,
      });
      onTestFinished(() => void run.kill('SIGKILL'));
      await vi.waitFor(async () => expect(await asked()).toHaveLength(2), PATIENTLY);
      run.kill(signal);
      const { exitCode, stdout } = await run;
      if (signal === 'SIGINT')
        expect([exitCode, (JSON.parse(stdout) as AttackResult).stopped]).toEqual([130, 'cancelled']);
      await expectEnded(await pids());
    },
  );
});
