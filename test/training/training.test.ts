import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkUp } from '../../src/attack/check-up.js';
import { buildCorpus, evaluate, folderProjects, loadModel, train } from '../../src/index.js';
import { loadSplit, type CorpusSummary } from '../../src/training/corpus/format.js';
import { misnomer, misnomerJson } from '../support/command-line.js';
import { scratchFolder } from '../support/scratch-folder.js';

const TINY = { width: 32, layers: 1, batchSize: 32, threads: 2 };

/** Accessors for fields that no other project has, so a model must learn to copy to name them. */
function accessors(project: string): string {
  const letters = 'abcdefghijkl'.split('');
  const fields = letters.flatMap((first) => letters.map((second) => project + first + second));
  return fields
    .map(
      (field) =>
        `def get_${field}(self):\n    return self.${field}\n\ndef set_${field}(self, value):\n    self.${field} = value\n`,
    )
    .join('\n');
}

async function accessorCorpus(): Promise<string> {
  const names = ['ka', 'lo', 'mu', 'ni'];
  const root = await scratchFolder(
    Object.fromEntries(names.map((name) => [`${name}/fields.py`, accessors(name)])),
  );
  await buildCorpus(await folderProjects(names.map((name) => join(root, name))), join(root, 'corpus'));
  return join(root, 'corpus');
}

describe('corpus', () => {
  it('splits by project, and leaves out copies, tests and unreadable files', async () => {
    const shared = (name: string) => `def ${name}(x):\n    """About ${name}."""\n    return ${name}(x - 1)\n`;
    const cwd = await scratchFolder({
      ...Object.fromEntries(
        ['a', 'b', 'c'].map((p) => [`${p}/main.py`, `${shared(`copy_${p}`)}\ndef own(): return "${p}"\n`]),
      ),
      'a/tests/helper.py': 'def helper(): return 7\n',
      'b/bad.py': Uint8Array.of(0xff),
    });
    const summary = await misnomerJson<CorpusSummary>(['corpus', 'a', 'b', 'c', '--out', 'out'], { cwd });
    expect(summary).toMatchObject({ duplicates: 2, skipped: [expect.stringContaining('bad.py')] });
    expect(summary.projects).toMatchObject([
      { split: 'train', functions: 2 },
      { split: 'validation', functions: 1 },
      { split: 'test', functions: 1 },
    ]);
    expect(await loadSplit(join(cwd, 'out'), 'test')).toMatchObject([
      { name: 'own', project: summary.projects[2]!.name, line: 5 },
    ]);
    expect((await misnomer(['corpus', 'a', '--out', 'out'], { cwd })).stderr).toContain(
      'would be overwritten',
    );
  });
});

describe('train', () => {
  it('learns to name the functions of an unseen project', async () => {
    const [corpus, out] = [await accessorCorpus(), await scratchFolder()];
    await train(corpus, out, { ...TINY, epochs: 10 });
    const [score] = await evaluate(await loadModel(out, { device: 'cpu' }), corpus, 'test');
    expect(score).toMatchObject({ language: 'python', functions: 288 });
    expect(score!.exact).toBeGreaterThan(0.9);
  });

  it('trains a seq2seq model, which learns the verbs, cannot copy, and has true gradients', async () => {
    const [corpus, out] = [await accessorCorpus(), await scratchFolder()];
    await train(corpus, out, { ...TINY, architecture: 'seq2seq', epochs: 4 });
    const [score] = await evaluate(await loadModel(out, { device: 'cpu' }), corpus, 'test');
    expect(score!.f1).toBeGreaterThan(0.45);
    expect(score!.exact).toBe(0);
    expect((await checkUp(out, { device: 'cpu' })).gradientError).toBeLessThan(0.01);
  });

  it('makes a symc of a trained transformer, which keeps what that knew and can be resumed', async () => {
    const [corpus, parent, out] = [await accessorCorpus(), await scratchFolder(), await scratchFolder()];
    await train(corpus, parent, { ...TINY, epochs: 10 });
    const options = { architecture: 'symc', from: parent, batchSize: 32, threads: 1 } as const;
    await expect(train(corpus, out, { ...options, width: 64 })).rejects.toThrow('has a width of 32');
    await train(corpus, out, { ...options, epochs: 0.1 });
    await expect(train(corpus, out, { from: 'summarizer' })).rejects.toThrow('not from summarizer');
    expect(await train(corpus, out, { epochs: 0.2, threads: 1 })).toEqual({ step: 4, steps: 4 });

    const [score] = await evaluate(await loadModel(out, { device: 'cpu' }), corpus, 'test');
    expect(score!.exact).toBeGreaterThan(0.9);
    expect((await checkUp(out, { device: 'cpu' })).gradientError).toBeLessThan(0.01);
    // A release that knows only version 1 would give it the wrong tokens.
    expect(JSON.parse(await readFile(join(out, 'misnomer.json'), 'utf8'))).toMatchObject({
      formatVersion: 2,
      reading: 'graph',
    });
  });

  it('resumes to the very weights of a run that was never stopped', async () => {
    const [corpus, whole, resumed] = [await accessorCorpus(), await scratchFolder(), await scratchFolder()];
    await train(corpus, whole, { ...TINY, epochs: 2 });

    const controller = new AbortController();
    const onStep = ({ step }: { step: number }) => step === 7 && controller.abort();
    expect(await train(corpus, resumed, { ...TINY, epochs: 2, signal: controller.signal, onStep })).toEqual({
      step: 7,
      steps: 36,
    });
    expect((await misnomer(['train', corpus, '--out', resumed, '--width', '64'])).stderr).toContain(
      'started with width 32',
    );
    expect(await misnomerJson(['train', corpus, '--out', resumed, '--threads', '2'])).toMatchObject({
      step: 36,
      validation: [{ functions: 288 }],
    });

    const manifest = (folder: string) => readFile(join(folder, 'misnomer.json'), 'utf8');
    expect(await manifest(resumed)).toBe(await manifest(whole));
  });

  it('warns when a new model gets too few steps to learn from', async () => {
    const args = ['--out', await scratchFolder(), '--width', '32', '--layers', '1', '--epochs', '0.1'];
    const { stderr } = await misnomer(['train', await accessorCorpus(), ...args]);
    expect(stderr).toMatch(/learns little in \d+ steps?; raise --epochs/);
  });

  it('overwrites neither other people’s files nor a damaged checkpoint', async () => {
    const [corpus, out] = [
      await accessorCorpus(),
      await scratchFolder({ 'model.onnx': 'mine', 'test.jsonl': 'mine' }),
    ];
    await expect(train(corpus, out, TINY)).rejects.toThrow('model.onnx: already exists');
    await expect(buildCorpus([], out)).rejects.toThrow('test.jsonl: already exists');
    await writeFile(join(out, 'checkpoint.onnx'), 'not a graph');
    await expect(train(corpus, out, TINY)).rejects.toThrow('damaged checkpoint');
  });
});
