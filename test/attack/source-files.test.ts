import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { expandPaths, whyNoFiles } from '../../src/attack/index.js';
import { scratchFolder } from '../support/scratch-folder.js';

test('a folder that git ignores is read when it is named, and an empty result has a cause', async () => {
  const root = await scratchFolder({
    '.git/HEAD': '',
    '.gitignore': 'out/\nmade.py\n',
    'src/a.py': '',
    'src/made.py': '',
    'out/data/.gitignore': 'c.py\n',
    'out/data/b.py': '',
    'out/data/c.py': '',
    'venv/.gitignore': '*\n',
    'venv/d.py': '',
    'docs/page.md': '',
  });
  const filesIn = async (folder: string) =>
    (await expandPaths([join(root, folder)])).map(({ path }) => relative(root, path));
  expect(await filesIn('.')).toEqual([join('src', 'a.py')]);
  expect(await filesIn('src')).toEqual([join('src', 'a.py')]);
  expect(await filesIn('out/data')).toEqual([join('out', 'data', 'b.py')]);
  expect(await filesIn('venv')).toEqual([]);
  expect(await whyNoFiles([join(root, 'venv')])).toContain('.gitignore');
  expect(await whyNoFiles([join(root, 'docs')])).toContain('python');
});
