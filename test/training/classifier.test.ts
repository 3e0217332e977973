import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { range } from '../../src/core/lists.js';
import { train } from '../../src/index.js';
import { misnomerJson } from '../support/command-line.js';
import { scratchFolder } from '../support/scratch-folder.js';

const TINY = { width: 16, layers: 1, batchSize: 16, threads: 1 };
const COMMENTS = { 0: 'done', 1: 'later', 2: 'broken' };

/** Only a comment tells the three labels apart. */
const records = (from: number, count: number) =>
  range(count).flatMap((i) =>
    Object.entries(COMMENTS).map(([target, comment]) =>
      JSON.stringify({
        func: `int f() {\n  // ${comment}\n  return ${from + i};\n}`,
        target: Number(target),
      }),
    ),
  );
const FIELDS = { codeField: 'func', labelField: 'target', language: 'java' };

describe('training a classifier', () => {
  it('learns labels from a data set as people save it, and resumes to the same weights', async () => {
    const cwd = await scratchFolder({
      'set.jsonl': `\uFEFF${records(0, 40).join('\r\n\r\n')}\r\n`,
      'held.jsonl': records(100, 5).join('\n'),
    });
    const options = { ...TINY, ...FIELDS, labelMap: { 2: 'bad' }, epochs: 6 };
    await train(join(cwd, 'set.jsonl'), join(cwd, 'whole'), options);
    const stop = new AbortController();
    await train(join(cwd, 'set.jsonl'), join(cwd, 'resumed'), {
      ...options,
      signal: stop.signal,
      onStep: () => stop.abort(),
    });

    const fields = [
      '--code-field',
      'func',
      '--label-field',
      'target',
      '--language',
      'java',
      '--label-map',
      '2=bad',
    ];
    expect(
      await misnomerJson(
        ['train', 'set.jsonl', '--out', 'resumed', '--validation', 'held.jsonl', '--threads', '1', ...fields],
        { cwd },
      ),
    ).toMatchObject({
      step: 45,
      validation: ['0', '1', 'bad'].map((label) => ({ label, functions: 5, accuracy: 1 })),
    });
    const manifest = async (folder: string): Promise<unknown> =>
      JSON.parse(await readFile(join(cwd, folder, 'misnomer.json'), 'utf8'));
    expect(await manifest('resumed')).toEqual(await manifest('whole'));
    expect(await manifest('whole')).toMatchObject({
      formatVersion: 3,
      task: 'classify',
      languages: ['java'],
    });
  });

  it.each([
    ['a missing label', `${records(0, 1)[0]}\n\n{"func": "x"}`, 'set.jsonl:3: no label in a field "target"'],
    ['missing code', '{"target": 1}', 'set.jsonl:1: no code in a field "func"'],
    ['a line cut short', '{"func": "x', 'set.jsonl:1: not valid JSON'],
    ['Latin-1', Buffer.from('{"func": "é", "target": 1}', 'latin1'), 'set.jsonl:1: not UTF-8'],
    ['one label', records(0, 1)[0]!, 'different labels, not 1'],
    ['nothing', '', 'different labels, not 0'],
  ])('names the cause of %s', async (_, content, message) => {
    const cwd = await scratchFolder({ 'set.jsonl': content });
    await expect(train(join(cwd, 'set.jsonl'), join(cwd, 'out'), { ...TINY, ...FIELDS })).rejects.toThrow(
      message,
    );
  });
});
