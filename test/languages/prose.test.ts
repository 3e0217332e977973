import { expect, test } from 'vitest';
import { languageById } from '../../src/languages/index.js';

test.each([
  ['python', 'def f():\n  r"""Doc."""  # note\r\n  return "# no"', ['r"""Doc."""', '# note']],
  ['python', 'def f():\r  g()\r  "Doc."\r  y = \\\r  "no"', ['"Doc."']],
  ['python', 'def f(x: "no"): "Doc."', ['"Doc."']],
  ['python', 'def f():\n  g(\n  "no"\n  )\n  "no".join(x)\n  y = \\\n  "no"', []],
  ['java', 'void f() { g("// no", \'"\', """\n/* no */"""); /* a */ // b\n}', ['/* a */', '// b']],
  ['javascript', 'f = () => /[/*]/.test(`// no ${/* a */ { b }} // no`) / 2 // c', ['/* a */', '// c']],
  ['typescript', "f = () => <a>Don't http://example.com\n{/* a */}</a>", ['/* a */']],
])('%s: the prose of %j', (id, source, expected) => {
  const spans = languageById(id)!.prose(source);
  expect(spans.map(({ start, end }) => source.slice(start, end))).toEqual(expected);
});
