import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import type { PolicyResult } from '../../src/index.js';
import { LACKS_BUBBLEWRAP } from '../reward/support.js';
import { misnomer } from '../support/command-line.js';
import { scratchFolder } from '../support/scratch-folder.js';
import { PARSE, tasksFile, TINY } from './support.js';

describe('misnomer policy', () => {
  const training = async (out: string) => [
    'policy',
    'train',
    await tasksFile(PARSE),
    '--model',
    TINY.model,
    '--out',
    out,
  ];

  it('gives one line and exit code 2 for bad usage, and runs no code unasked', async () => {
    const train = await training(await scratchFolder());
    for (const [args, cause] of [
      [train, '--run-code'],
      [[...train, '--steps', 'many'], '--steps'],
    ] as const) {
      const { exitCode, stdout, stderr } = await misnomer(args);
      expect([exitCode, stdout]).toEqual([2, '']);
      expect(stderr).toMatch(new RegExp(`^misnomer: .*${cause}.*$`));
    }
  });

  it.skipIf(LACKS_BUBBLEWRAP)('keeps its steps at Ctrl+C, for `evaluate` to use', async () => {
    const out = await scratchFolder();
    const sampling = [
      '--run-code',
      '--samples',
      '2',
      '--max-tokens',
      '4',
      '--threads',
      '1',
      '--detector',
      TINY.detector,
    ];
    const running = misnomer([...(await training(out)), ...sampling, '--steps', '100000', '--json']);
    await vi.waitUntil(() => existsSync(join(out, 'rewards.svg')), { timeout: 120_000 });
    running.kill('SIGINT');
    const { exitCode, stdout } = await running;
    const { finished, history } = JSON.parse(stdout) as PolicyResult;
    expect([exitCode, finished, history.length > 0]).toEqual([130, false, true]);

    const evaluated = await misnomer(['policy', 'evaluate', out, await tasksFile(PARSE), ...sampling]);
    expect(evaluated.stdout).toMatch(/2 samples of 1 task.*Pass every test +0.0%/s);
  });
});
