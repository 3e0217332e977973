import { execa } from 'execa';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { patchOf } from '../../src/extension/inspector/patch.js';
import { scratchFolder } from '../support/scratch-folder.js';

const BEFORE =
  'function f(old) {\n  // 🎭\n  g();\n  g();\n\n  g();\n  g();\n  g();\n  g();\n  return old;\n}\n';
const renamed = (text: string) => text.replaceAll('old', 'fresh');
const crlf = (text: string) => text.replaceAll('\n', '\r\n');

it.each([
  ['a plain file', 'a.js', BEFORE, BEFORE],
  ['CRLF', 'a.js', crlf(BEFORE), crlf(BEFORE)],
  ['a byte order mark', 'a.js', BEFORE, `\ufeff${BEFORE}`],
  ['both, without a last line ending', 'a.js', crlf(BEFORE.trim()), `\ufeff${crlf(BEFORE.trim())}`],
  ['mixed line endings', 'a.js', BEFORE, BEFORE.replaceAll('g();\n', 'g();\r\n')],
  ['a path with blanks', 'my folder/a b.js', BEFORE, BEFORE],
  ['a path beyond ASCII', 'src/naïve.js', BEFORE, BEFORE],
])('git applies the patch for %s', async (_, path, inEditor, stored) => {
  const patch = patchOf(path, inEditor, renamed(inEditor), stored);
  const cwd = await scratchFolder({ [path]: stored, 'edits.patch': patch });
  await execa({ cwd })`git -c core.autocrlf=false apply edits.patch`;
  expect(await readFile(join(cwd, path), 'utf8')).toBe(renamed(stored));
});

it('patches the text that was attacked, when that has not been saved', () => {
  expect(patchOf('a.js', BEFORE, renamed(BEFORE), 'older text')).toBe(
    patchOf('a.js', BEFORE, renamed(BEFORE)),
  );
});
