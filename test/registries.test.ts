import { expect, it } from 'vitest';
import type { CorpusSummary } from '../src/training/corpus/format.js';
import { misnomer, misnomerJson } from './support/command-line.js';
import { scratchFolder } from './support/scratch-folder.js';

const PACKAGES = [
  { registry: 'pypi', name: 'six', version: '1.16.0', licence: 'MIT', split: 'train' },
  {
    registry: 'maven',
    name: 'com.opencsv:opencsv',
    version: '5.12.0',
    licence: 'Apache-2.0',
    split: 'validation',
  },
  { registry: 'npm', name: 'luxon', version: '3.5.0', licence: 'MIT', split: 'test', folder: 'src' },
];

it('builds a corpus from a package of each registry, and names one that cannot be fetched', async () => {
  const cwd = await scratchFolder({
    'list.json': JSON.stringify(PACKAGES),
    'wrong.json': JSON.stringify([{ ...PACKAGES[0], version: '0.0.99' }]),
  });
  const setting = { cwd, env: { XDG_CACHE_HOME: cwd } };
  const args = ['corpus', '--out', 'corpus', '--max-per-project', '30', '--package-list'];

  const { exitCode, stderr } = await misnomer([...args, 'wrong.json'], setting);
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/six 0\.0\.99: pip could not fetch it/);

  const { projects } = await misnomerJson<CorpusSummary>([...args, 'list.json'], setting);
  expect(projects).toEqual(
    PACKAGES.map(({ name, version, split, licence }) => ({
      name: `${name}@${version}`,
      split,
      licence,
      functions: 30,
    })),
  );
});
