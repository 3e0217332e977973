import { expect, it } from 'vitest';
import { subTokens } from '../../src/core/words.js';
import { tokenize } from '../../src/models/words/tokenize.js';

const read = (source: string, name = 'f', language = 'python') =>
  tokenize({ language, name, source }).map(({ glue, word }) => glue + word);

it('splits names into lower-case sub-tokens', () => {
  expect(subTokens('getHTTPCode2')).toEqual(['get', 'http', 'code', '2']);
  expect(subTokens('__größe_名前__')).toEqual(['größe', '名前']);
});

it('hides the function’s name wherever it occurs, but not inside a longer name', () => {
  expect(read('def walk(n): return self.walk(n) or "walk" or walk_on', 'walk').join(' ')).toBe(
    'def <name> (n ):return self .<name> (n )or "<name> "or walk ~on',
  );
});

it('leaves out comments and docstrings, but not strings', () => {
  const plain = read('def f(x):\n    return "# kept"\n');
  expect(read('def f(x):  # note\n    """Doc."""\n    # more\n    return "# kept"\n')).toEqual(plain);
  expect(plain.at(-1)).toContain('kept');
  expect(read('int f() { /* a */ return 1; // b\n}', 'f', 'java')).toEqual(
    read('int f() { return 1;\n}', 'f', 'java'),
  );
});

it('reads the same whatever the line ends and indentation', () => {
  const source = 'def f(x):\n    y = x + 1\n    return y\n';
  expect(read(source.replaceAll('\n', '\r\n').replaceAll('    ', '\t'))).toEqual(read(source));
});

it('gives offsets into the source, past comments and emoji', () => {
  const source = 'def f():  # 🌲\n    return "🌲" + userId';
  const last = tokenize({ language: 'python', name: 'f', source }).at(-1)!;
  expect(source.slice(last.start, last.end)).toBe('Id');
});
