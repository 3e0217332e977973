import { execa } from 'execa';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, parse } from 'node:path';

/** Whether Bandit finds an issue of medium or high severity in each program. It reads them, and runs none. */
export async function flaggedByBandit(command: string, sources: readonly string[]): Promise<boolean[]> {
  const folder = await mkdtemp(join(tmpdir(), 'misnomer-'));
  try {
    for (const [i, source] of sources.entries()) await writeFile(join(folder, `${i}.py`), source);
    const options = [
      '--quiet',
      '--exit-zero',
      '--ignore-nosec',
      '--severity-level',
      'medium',
      '--format',
      'json',
    ];
    const { stdout } = await execa(command, [...options, '--recursive', folder]);
    const { results } = JSON.parse(stdout) as { results: { filename: string }[] };
    const flagged = new Set(results.map(({ filename }) => Number(parse(filename).name)));
    return sources.map((_, i) => flagged.has(i));
  } finally {
    await rm(folder, { recursive: true });
  }
}
