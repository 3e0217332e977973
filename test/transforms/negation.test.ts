import ts from 'typescript';
import { expect, test } from 'vitest';
import { analyse, parse } from '../../src/languages/index.js';
import { perturb } from '../../src/transforms/index.js';

const PREFIXES = [
  '',
  '!',
  '-',
  'typeof ',
  'await ',
  'new ',
  '<T>',
  'a ? a : ',
  'a = ',
  'a as T && ',
  '<T>a < ',
];
const OPERATORS = '&& || ?? === < + * ** | in instanceof'.split(' ');
const SUFFIXES = ['', '!', '!.c', '!.c()', '![0].c', '!()', '<T>()', '<T>().c', '?.c!.d', '`t`', '!++'];

/** The grammar misjudges how far `!` and `<T>` reach, so the compiler is the judge. */
test('a swapped TypeScript branch negates its whole condition', async () => {
  const conditions = [...PREFIXES, ...OPERATORS.flatMap((sign) => [`a ${sign} `, `a! ${sign} !`])].flatMap(
    (prefix) => SUFFIXES.map((suffix) => `${prefix}b${suffix}`),
  );
  const text = conditions.map((test) => `async function f(a, b) { if (${test}) {} else {} }`).join('\n');
  const [variant] = (await perturb({ path: 'a.ts', text }, { kinds: ['branch-swap'] })).variants;
  expect(variant!.edits).toHaveLength(conditions.length);

  const tests = ts
    .createSourceFile('a.ts', variant!.source, ts.ScriptTarget.Latest, true)
    .statements.map(
      (fn) => ((fn as ts.FunctionDeclaration).body!.statements[0] as ts.IfStatement).expression,
    );
  expect(tests.filter((test) => !ts.isPrefixUnaryExpression(test)).map((test) => test.getText())).toEqual([]);
});

test.each([
  'a + b!++',
  'a + b! ++',
  'a && (b)!--',
  'a * -b!!++',
  'a + await b!++',
  'a + b!++ as T',
  'a ?? <T>b!++',
])('the TypeScript `%s` assigns to b alone', async (expression) => {
  const parsed = await parse({ path: 'a.ts', text: `async function f(a, b) { return ${expression}; }` });
  const assigned = analyse(parsed, parsed.functions[0]!).variables.filter(({ isReassigned }) => isReassigned);
  expect(assigned.map(({ name }) => name)).toEqual(['b']);
});
