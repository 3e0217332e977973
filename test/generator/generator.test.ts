import { appendFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { anchorsOf } from '../../src/attack/proposals.js';
import { subjectOf } from '../../src/attack/subject.js';
import { range } from '../../src/core/lists.js';
import {
  attack,
  loadModel,
  trainGenerator,
  type GeneratorResult,
  type ModelOptions,
} from '../../src/index.js';
import { findSites } from '../../src/transforms/index.js';
import { misnomerJson } from '../support/command-line.js';
import { FORMATTED_QUERY } from '../support/queries.js';
import { scratchFolder } from '../support/scratch-folder.js';

const COMMENT_MODEL = `cmd:node "${join(import.meta.dirname, 'comment-model.mjs')}"`;
const QUERY = { path: 'query.py', text: FORMATTED_QUERY };

async function open(name: string, options: ModelOptions = {}) {
  const model = await loadModel(name, { device: 'cpu', threads: 1, ...options });
  onTestFinished(() => model.close());
  return model;
}

it('learns which edit fools a model without gradients, and loses no search to an interruption', async () => {
  const text = range(30)
    .map((i) => `def f${i}(a${i}):\n    b = a${i}.g${i}()\n    return b\n`)
    .join('\n');
  const cwd = await scratchFolder({ 'a.py': text });
  const [out, stop] = [join(cwd, 'out'), new AbortController()];
  const onSearch = (done: number) => done === 5 && stop.abort();
  await expect(
    trainGenerator([join(cwd, 'a.py')], out, {
      model: COMMENT_MODEL,
      budget: 16,
      signal: stop.signal,
      onSearch,
    }),
  ).rejects.toThrow('aborted');
  await appendFile(join(out, 'findings.jsonl'), '{"key":"cut sh');

  const command = [
    'train-generator',
    'a.py',
    '--model',
    COMMENT_MODEL,
    '--out',
    'out',
    '--budget',
    '16',
    '--epochs',
    '20',
    '--threads',
    '1',
  ];
  expect(await misnomerJson<GeneratorResult>(command, { cwd })).toMatchObject({
    functions: 27,
    validation: { functions: 3, learned: 3 },
  });
  expect((await readFile(join(out, 'findings.jsonl'), 'utf8')).match(/"edits"/g)).toHaveLength(27);

  await expect(trainGenerator([join(cwd, 'a.py')], out, { model: 'detector', threads: 1 })).rejects.toThrow(
    'begun for another model',
  );
  await writeFile(join(cwd, 'model.onnx'), 'mine');
  await expect(trainGenerator([join(cwd, 'a.py')], cwd, { model: COMMENT_MODEL })).rejects.toThrow(
    'model.onnx: already exists',
  );

  const model = await open(COMMENT_MODEL, { generator: out });
  for (const method of ['learned', 'auto'] as const)
    expect(await attack(QUERY, model, { method, budget: 1 })).toMatchObject({
      flipped: true,
      edits: [{ kind: 'insert-comment' }],
    });
});

it('anchors an insertion at its line and a rename at its uses, whatever the line ends', async () => {
  for (const end of ['\n', '\r\n']) {
    const text = ['import os', '', 'def f():', '    s = "\u2028😀"', '', '    return s', ''].join(end);
    const subject = await subjectOf({ path: 'a.py', text }, {});
    const { sites } = findSites(subject.parsed, subject.fn, { kinds: ['rename-local', 'insert-comment'] });
    const source = text.slice(subject.fn.span.start);
    expect(
      anchorsOf({ ...subject, sites }).map(({ spans }) =>
        spans.map(({ start, end }) => source.slice(start, end).trim()),
      ),
    ).toEqual([['s', 's'], ['s = "\u2028😀"'], ['return s']]);
  }
});

it('the detector’s generator keeps to the given words and kinds, and can be turned off', async () => {
  const model = await open('detector');
  const options = {
    method: 'learned',
    kinds: ['insert-dead-code'],
    words: ['zebra_crossing'],
    k: 2,
  } as const;
  const { edits } = await attack(QUERY, model, options);
  expect(edits).toMatchObject([{ kind: 'insert-dead-code', to: 'zebra_crossing' }]);
  await expect(attack(QUERY, await open('detector', { generator: 'none' }), options)).rejects.toThrow(
    'has no generator',
  );
});

it('tells a generator from a model', async () => {
  await expect(loadModel('models/detector/generator')).rejects.toThrow('name it with --generator');
  await expect(loadModel('detector', { generator: 'models/detector' })).rejects.toThrow(
    'is a model, not a generator',
  );
  await expect(loadModel('detector', { generator: 'nowhere' })).rejects.toThrow('nowhere: not a generator');
});
