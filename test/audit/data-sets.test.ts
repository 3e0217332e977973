import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Crew } from '../../src/audit/work/crew.js';
import { audit, type AuditOptions, type AuditResult } from '../../src/index.js';
import { scratchFolder } from '../support/scratch-folder.js';
import { HARMLESS, jsonLines, query, ZEBRA } from './samples.js';

async function auditOf(file: string, text: string, options: AuditOptions) {
  const cwd = await scratchFolder({ [file]: text });
  const results: AuditResult[] = [];
  const summary = await audit([join(cwd, file)], {
    ...options,
    cwd,
    onResult: (result) => results.push(result),
  });
  return { summary, results, skipped: summary.skipped.map((message) => message.slice(cwd.length + 1)) };
}

it('reads a data set as people save it, and scores against its labels', async () => {
  const lines = [
    { func: query('a'), target: 1 },
    '',
    { func: query('b').replaceAll('\n', '\r\n'), target: 0 },
    { func: HARMLESS, target: 0 },
    { func: query('unlabelled') },
    { target: 1 },
    { func: 'int f() { return 0; }', target: 1, language: 'lib/f.c' },
    { func: 'x = 1', target: 1 },
    '{"func": "cut short',
  ];
  const text = `\uFEFF${lines.map((line) => (typeof line === 'string' ? line : JSON.stringify(line))).join('\r\n')}`;
  const fields = { codeField: 'func', labelField: 'target', language: 'Python' };
  const options = { ...ZEBRA, ...fields, labelMap: { 0: 'safe', 1: 'vulnerable' } };
  const { summary, results, skipped } = await auditOf('data.jsonl', text, options);
  expect(summary).toMatchObject({
    functions: 4,
    attacked: 4,
    flipped: 3,
    truth: 'label',
    scored: 3,
    warnings: [],
  });
  expect(summary).toMatchObject({ cleanAccuracy: 2 / 3, cleanF1: 2 / 3, accuracy: 2 / 3, asr: 1 / 2 });
  expect([summary.correct, summary.byAnswer]).toEqual([
    { attacked: 2, flipped: 1 },
    [
      { answer: 'vulnerable', attacked: 3, flipped: 3 },
      { answer: 'safe', attacked: 1, flipped: 0 },
    ],
  ]);
  expect(results[0]).toMatchObject({ record: 1, label: '1', truth: 'vulnerable', device: 'external' });
  expect(skipped).toEqual([
    'data.jsonl:6: no code in a field "func"; --code-field can name: target',
    'data.jsonl:7: unsupported language "lib/f.c"',
    'data.jsonl:8: no function found',
    expect.stringMatching(/^data\.jsonl:9: not valid JSON/),
  ]);

  const right = await auditOf('data.jsonl', text, { ...options, onlyCorrect: true });
  expect(right.results.map((result) => result.function)).toEqual(['a', 'add']);
  const unmapped = await auditOf('data.jsonl', text, { ...ZEBRA, ...fields });
  expect(unmapped.summary.warnings).toEqual([expect.stringMatching(/"0" or "1".*--label-map/)]);
  const partly = await auditOf('data.jsonl', text, { ...options, labelMap: { 0: 'safe' } });
  expect(partly.summary.warnings).toEqual([expect.stringContaining('never gave the label "1".')]);
});

it('attacks methods that were cut out of their classes, and leaves their text as it is', async () => {
  const braced = (head: string, type: string) =>
    `${head} {\n  ${type} rows = execute(this.db);\n  return rows;\n}`;
  const records = [
    [
      'py',
      '    def get(self):\n        rows = execute("""\nx""")\n        def inner(): pass\n        return rows',
    ],
    ['python', '\t@cached\n\tdef get(self):\n\t\trows = execute()\n\t\treturn rows'],
    ['java', braced('public int get()', 'int')],
    ['java', 'Get(Db db) {\n  int rows = execute(db);\n  this.all = rows;\n}'],
    ['js', braced('async get()', 'const')],
    ['javascript', braced('get: function ()', 'const')],
    ['a/b.tsx', braced('private get(): Rows', 'const')],
  ].map(([language, code]) => ({ language, code: code! }));
  const { summary, results } = await auditOf('a.jsonl', jsonLines(...records), {
    ...ZEBRA,
    kinds: undefined,
  });
  expect(summary).toMatchObject({ functions: records.length, flipped: records.length, skipped: [] });
  for (const { record, original, edited, line, firstLine } of results) {
    expect(records[record! - 1]!.code).toContain(original);
    expect(edited).toContain('zebra');
    expect([line, firstLine]).toEqual(record === 2 ? [2, 2] : [1, 1]);
  }
});

it('renames no field in a record, since its other uses are out of sight', async () => {
  const text = jsonLines({ language: 'js', code: 'get() {\n  return execute(this.#db);\n}' });
  const { summary } = await auditOf('a.jsonl', text, { ...ZEBRA, kinds: ['rename-field'] });
  expect(summary).toMatchObject({ functions: 1, withoutSites: 1 });
});

it('says that source files give a classifier no truth', async () => {
  const { summary } = await auditOf('a.py', query('a'), ZEBRA);
  expect(summary).toMatchObject({ flipRate: 1, truth: 'none', cleanF1: null, f1: null, asr: null });
  await expect(auditOf('a.py', query('a'), { ...ZEBRA, onlyCorrect: true })).rejects.toThrow(/--label-field/);
});

it('skips a function on which the model fails, and no other', async () => {
  const text = ['poison', 'fragile', 'a'].map(query).join('') + HARMLESS;
  const { summary, skipped } = await auditOf('a.py', text, { ...ZEBRA, retries: 0, maxFlipRate: 0.5 });
  expect(summary).toMatchObject({
    functions: 4,
    attacked: 2,
    failed: 2,
    flipRate: 0.5,
    gate: { passed: false },
  });
  expect(skipped).toEqual([
    expect.stringMatching(/^a\.py: fragile: /),
    expect.stringMatching(/^a\.py: poison: /),
  ]);
});

it('refuses a label field that no record has', async () => {
  const text = jsonLines({ language: 'py', code: query('a'), target: 1 });
  await expect(auditOf('a.jsonl', text, { ...ZEBRA, labelField: 'traget' })).rejects.toThrow(
    'no record has a field "traget"',
  );
});

it('reads a seeded sample, and one record on which the model fails costs no other its answer', async () => {
  const records = ['a', 'b', 'poison', 'c', 'd', 'e'].map((name) => ({
    language: 'py',
    code: query(name),
    label: 'vulnerable',
  }));
  const run = (options: AuditOptions) =>
    auditOf('a.jsonl', jsonLines(...records), { ...ZEBRA, retries: 0, ...options });
  expect((await run({ limit: 1 })).summary).toMatchObject({ functions: 6, scored: 5, cleanAccuracy: 1 });
  const sampled = await run({ sample: 2 });
  expect([sampled.summary.functions, sampled.summary.attacked + sampled.summary.failed]).toEqual([2, 2]);
  await expect(run({ sample: 0 })).rejects.toThrow('--sample cannot be 0');
});

it('replaces a thread that is stuck past the time-out', async () => {
  const crew = new Crew(ZEBRA, { closing: 1, overrun: 0 });
  const run = (name: string, timeout: number) =>
    crew.run({
      id: 'a.py#0',
      materials: [{ file: { path: 'a.py', text: query(name) } }],
      settings: { ...ZEBRA, timeout },
    });
  try {
    await crew.open();
    expect((await run('sleepy', 0.5))[0]!.skipped).toEqual([expect.stringContaining('stuck')]);
    expect((await run('a', 60))[0]!.result).toMatchObject({ flipped: true });
  } finally {
    await crew.close();
  }
});
