import { execa } from 'execa';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { assetPath } from '../src/assets.js';
import type { AttackResult } from '../src/index.js';
import { WORD_COUNTER } from './support/samples.js';
import { scratchFolder } from './support/scratch-folder.js';

const LIBRARY_USER = `
import { attack, loadModel, readSource, type AttackResult } from 'misnomer';
const result: AttackResult = await attack(await readSource('words.py'), await loadModel(), { k: 2 });
// @ts-expect-error The types are real, and not \`any\`.
result.flipped satisfies string;
console.log(result.flipped);
`;

async function packed(folder: string): Promise<string> {
  const { stdout } = await execa('npm', ['pack', '--silent', '--pack-destination', folder], {
    cwd: assetPath(),
  });
  return join(folder, stdout.split('\n').at(-1)!);
}

it.each([
  ['a tarball', packed],
  // This one installs the last commit, not the working tree.
  ['a git URL', () => Promise.resolve(`git+${pathToFileURL(assetPath()).href}`)],
])('installed from %s, the command and the typed library work', async (_, sourceFor) => {
  const cwd = await scratchFolder({
    'package.json': '{ "type": "module" }',
    'words.py': WORD_COUNTER.text,
    'use.ts': LIBRARY_USER,
  });
  const run = execa({ cwd, preferLocal: true, localDir: cwd });
  await run('npm', ['install', await sourceFor(cwd)]);

  const { stdout } = await run('misnomer', ['attack', 'words.py', '--json']);
  expect((JSON.parse(stdout) as AttackResult).flipped).toBe(true);

  await run('node', [
    assetPath('node_modules', 'typescript', 'bin', 'tsc'),
    '--strict',
    '--module',
    'nodenext',
    'use.ts',
  ]);
  expect((await run('node', ['use.js'])).stdout).toBe('true');
});
