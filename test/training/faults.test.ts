import { hash } from 'node:crypto';
import { cp, mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { FolderLock } from '../../src/core/folder-lock.js';
import { range } from '../../src/core/lists.js';
import { buildCorpus, folderProjects, train } from '../../src/index.js';
import { readModelFolder, writeModelFolder } from '../../src/models/folder.js';
import { misnomerWithRoom } from '../support/command-line.js';
import { scratchFolder } from '../support/scratch-folder.js';

const TINY = { width: 16, layers: 1, batchSize: 16, threads: 1 };
const SOURCE = {
  'project/a.py': range(40)
    .map((i) => `def get_${i}(x):\n    return x[${i}]\n`)
    .join('\n'),
};
const CORPUS_FILES = ['corpus.json', 'test.jsonl', 'train.jsonl', 'validation.jsonl'];

const collect = async (cwd: string) =>
  buildCorpus(await folderProjects([join(cwd, 'project')]), join(cwd, 'corpus'));

async function trained() {
  const cwd = await scratchFolder(SOURCE);
  await collect(cwd);
  await train(join(cwd, 'corpus'), join(cwd, 'out'), TINY);
  return { cwd, out: join(cwd, 'out') };
}

async function digestsIn(folder: string) {
  const names = await readdir(folder);
  return Promise.all(names.map(async (name) => [name, hash('sha1', await readFile(join(folder, name)))]));
}

describe('train', () => {
  it('keeps the checkpoint and the model whole when the disk fills', async () => {
    const { cwd, out } = await trained();
    const before = await digestsIn(out);
    const { exitCode, stderr } = await misnomerWithRoom(
      8,
      ['train', 'corpus', '--out', 'out', '--epochs', '2'],
      { cwd },
    );
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('checkpoint.onnx: file too large')]);
    expect(await digestsIn(out)).toEqual(before);
  });

  it('refuses to resume a classifier as a summarizer', async () => {
    const records = ['a', 'b'].map((label) => JSON.stringify({ code: label, label, language: 'python' }));
    const cwd = await scratchFolder({ ...SOURCE, 'set.jsonl': records.join('\n') });
    await collect(cwd);
    await train(join(cwd, 'set.jsonl'), join(cwd, 'out'), TINY);
    await expect(train(join(cwd, 'corpus'), join(cwd, 'out'))).rejects.toThrow('was trained on other data');
  });

  it('leaves a whole model when it is cut off on either side of the new weights', async () => {
    const { cwd, out } = await trained();
    const older = join(cwd, 'older');
    await cp(out, older, { recursive: true });
    await train(join(cwd, 'corpus'), out, { epochs: 2, threads: 1 });
    const [old, fresh] = [await readModelFolder(older), await readModelFolder(out)];

    await mkdir(join(older, 'model.onnx.partial'));
    await expect(writeModelFolder(older, fresh)).rejects.toThrow();
    expect(await readModelFolder(older)).toEqual(old);
    await cp(join(out, 'model.onnx'), join(older, 'model.onnx'));
    expect(await readModelFolder(older)).toEqual(fresh);
  });
});

describe('corpus', () => {
  it('names the file when the disk fills, and can be run again', async () => {
    const cwd = await scratchFolder(SOURCE);
    const { exitCode, stderr } = await misnomerWithRoom(2, ['corpus', 'project', '--out', 'corpus'], { cwd });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('train.jsonl: file too large')]);
    expect(await collect(cwd)).toMatchObject({ projects: [{ functions: 40 }] });
  });

  it('clears what a killed run left, but no one else’s file', async () => {
    const cwd = await scratchFolder(SOURCE);
    const [out, partial] = [join(cwd, 'corpus'), join(cwd, 'corpus', '.partial')];
    await collect(cwd);
    // As after a kill between the files' renames.
    await mkdir(partial);
    for (const name of ['corpus.json', 'test.jsonl']) await rename(join(out, name), join(partial, name));
    await collect(cwd);
    expect(await readdir(out)).toEqual(CORPUS_FILES);

    const other = await scratchFolder({ ...SOURCE, 'corpus/.partial/train.jsonl': '{"proj' });
    await writeFile(join(other, 'corpus', 'test.jsonl'), 'mine');
    await expect(collect(other)).rejects.toThrow('test.jsonl: already exists');
  });
});

it('a second run on one folder is refused', async () => {
  const cwd = await scratchFolder(SOURCE);
  await collect(cwd);
  const first = new FolderLock(join(cwd, 'out'), 'run');
  await first.take();
  const runs = [train(join(cwd, 'corpus'), join(cwd, 'out'), TINY), buildCorpus([], join(cwd, 'out'))];
  await Promise.all(runs.map((run) => expect(run).rejects.toThrow('is writing to this folder')));
  await first.release();
});
