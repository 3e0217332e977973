import { describe, expect, it } from 'vitest';
import type { RecordPrediction } from '../../src/audit/predict-records.js';
import type { AuditSummary, Predictions } from '../../src/index.js';
import type { CorpusSummary } from '../../src/training/corpus/format.js';
import { misnomer, misnomerJson } from '../support/command-line.js';
import { WORD_COUNTER } from '../support/samples.js';
import { scratchFolder } from '../support/scratch-folder.js';

interface Records {
  functions: RecordPrediction[];
  skipped: string[];
}

const lines = (...records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const project = (...words: string[]) =>
  words.map((word) => `def get_${word}(box):\n    return box.${word}\n`).join('');

describe('a corpus', () => {
  const PROJECTS = {
    'a/x.py': project('red'),
    'b/x.py': project('size', 'age'),
    'c/x.py': project('name', 'path', 'kind', 'mode'),
  };
  const QUICK = ['--limit', '1', '--method', 'random', '--violation-sample', '0', '--threads', '1'];

  it('is audited and predicted on its test split, or on the file that is named', async () => {
    const cwd = await scratchFolder(PROJECTS);
    const { projects } = await misnomerJson<CorpusSummary>(['corpus', 'a', 'b', 'c', '--out', 'out'], {
      cwd,
    });
    const sizeOf = (wanted: string) => projects.find(({ split }) => split === wanted)!.functions;
    const read = async (...args: string[]) =>
      (await misnomerJson<AuditSummary>(['audit', ...args, ...QUICK], { cwd })).functions;
    expect(await read('out')).toBe(sizeOf('test'));
    expect(await read('out/train.jsonl')).toBe(sizeOf('train'));
    expect(await read('out', '--code-field', 'source')).toBe(7);

    const { stdout, stderr } = await misnomer(['predict', 'out'], { cwd });
    expect(stdout.match(/test\.jsonl:\d/g)).toHaveLength(sizeOf('test'));
    expect(stderr).toContain("out: reading the corpus's test split");
  });

  it('gives its training split if it has no other, and does not hide source files beside it', async () => {
    const cwd = await scratchFolder(PROJECTS);
    for (const out of ['out', 'a']) await misnomerJson(['corpus', 'b', '--out', out], { cwd });
    const { stdout, stderr } = await misnomer(['predict', 'out', 'a'], { cwd });
    expect(stdout.match(/^get_\w+/gm)!.sort()).toEqual(['get_age', 'get_red', 'get_size']);
    expect(stderr).toBe("misnomer: out: reading the corpus's train split; it holds nothing out");
  });
});

describe('predict', () => {
  const FILES = {
    'words.py': WORD_COUNTER.text,
    'data.jsonl': lines(
      { func: WORD_COUNTER.text, target: 0, language: 'python' },
      { target: 1, source: 'a forum' },
      { func: '\nint size() { return count; }', target: 1, language: 'java' },
    ),
  };
  const FIELDS = ['--code-field', 'func', '--label-field', 'target', '--label-map', '0=safe'];

  it('answers for a record as for a file, and names the records that it skips', async () => {
    const cwd = await scratchFolder(FILES);
    const [ofFile] = (await misnomerJson<Predictions>(['predict', 'words.py'], { cwd })).functions;
    const { functions, skipped } = await misnomerJson<Records>(['predict', '.', ...FIELDS], { cwd });
    expect(functions).toMatchObject([
      {
        ...ofFile,
        confidence: expect.closeTo(ofFile!.confidence) as number,
        file: 'data.jsonl',
        record: 1,
        expected: 'safe',
      },
      { name: 'size', record: 3, line: 2, offset: 1, expected: '1' },
    ]);
    expect(skipped).toEqual([expect.stringContaining('data.jsonl:2: no code in a field "func"')]);
  });

  it('finds a function in a data set that is named beside a source file', async () => {
    const cwd = await scratchFolder({
      ...FILES,
      'more.jsonl': lines({ code: project('age'), language: 'python' }),
    });
    const { functions } = await misnomerJson<Records>(
      ['predict', 'words.py', 'more.jsonl', '--function', 'get_age'],
      { cwd },
    );
    expect(functions).toMatchObject([{ file: 'more.jsonl', name: 'get_age' }]);
  });

  it('picks a record by its line, and refuses a data set of which nothing can be used', async () => {
    const cwd = await scratchFolder(FILES);
    const { stdout } = await misnomer(['predict', 'data.jsonl', '--line', '3', ...FIELDS], { cwd });
    expect(stdout).toMatch(/^Function.*Label +Place\nsize .* 1 +data\.jsonl:3$/);
    const { exitCode, stderr } = await misnomer(['predict', 'data.jsonl'], { cwd });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('--code-field can name: func, target')]);
  });
});
