import { appendFile, cp, readdir, symlink, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { assetPath } from '../../src/assets.js';
import { FolderLock } from '../../src/core/folder-lock.js';
import { Data } from '../../src/harden/data.js';
import { openTrainee } from '../../src/harden/trainees/open.js';
import {
  audit,
  harden,
  loadModel,
  type HardenOptions,
  type HardenProgress,
  type HardenResult,
} from '../../src/index.js';
import { Session } from '../../src/onnx/session.js';
import { misnomer, misnomerJson, misnomerWithRoom } from '../support/command-line.js';
import { scratchFolder } from '../support/scratch-folder.js';
import { contentsOf, jsonLines, recordsIn } from './support.js';

const TINY_MODEL = assetPath('test', 'fixtures', 'format-1', 'model');
const QUICK = { model: TINY_MODEL, threads: 1, limit: 2, batchSize: 4, budget: 4 } satisfies HardenOptions;
const FIELDS = 'name size color owner title port level state path mode count width'.split(' ');

const setter = (field: string) => `def set_${field}(self, value):\n    self.${field} = value\n`;
const getter = (field: string) => `def get_${field}(self):\n    found = self.${field}\n    return found\n`;
const FUNCTIONS = FIELDS.flatMap((field) => [setter(field), getter(field)]);
const project = () => scratchFolder({ 'src/fields.py': FUNCTIONS.join('\n') });

describe('harden', () => {
  it('makes the summarizer harder to flip, and keeps its answers', async () => {
    const unseen = ['speed', 'label', 'depth', 'host'].map(setter).join('\n');
    const cwd = await scratchFolder({
      'src/fields.py': FIELDS.map(setter).join('\n'),
      'src/unseen.py': unseen,
    });
    const options = {
      threads: 1,
      epochs: 4,
      batchSize: 4,
      attackShare: 0.5,
      heldOut: [join(cwd, 'src', 'unseen.py')],
    };
    const { before, after, total } = await harden([join(cwd, 'src')], join(cwd, 'out'), options);
    expect(total).toBe(4 * FIELDS.length);
    expect(before!.correct.flipRate).toBeGreaterThan(0.7);
    expect(after!.correct.flipRate).toBeLessThan(before!.correct.flipRate! - 0.2);
    expect(after!.cleanAccuracy).toBeGreaterThanOrEqual(before!.cleanAccuracy);
  });

  it('resumes to the weights and examples of a run that never stopped', async () => {
    const cwd = await project();
    const run = (out: string, more: HardenOptions = {}) =>
      harden([join(cwd, 'src')], join(cwd, out), {
        ...QUICK,
        epochs: 3,
        examples: join(cwd, out, 'found.jsonl'),
        ...more,
      });
    await run('whole');
    const stop = new AbortController();
    const first = await run('parts', {
      signal: stop.signal,
      onProgress: ({ done }) => done > 30 && stop.abort(),
    });
    expect(first).toMatchObject({ complete: false, done: 21, total: 63 });
    await expect(run('parts', { seed: 1 })).rejects.toThrow('its run began with --seed 0');
    await expect(run('parts', { epochs: 0.5 })).rejects.toThrow('already had more than 0.5 epochs');
    // As after a kill between two checkpoints.
    await appendFile(join(cwd, 'parts', 'found.jsonl'), '{"code": "torn');
    expect(await run('parts')).toMatchObject({ complete: true, done: 63 });
    expect(await contentsOf(join(cwd, 'parts'))).toEqual(await contentsOf(join(cwd, 'whole')));
  });

  it('leaves nothing on a full disk, and resumes after an error from the last whole round', async () => {
    const cwd = await project();
    const args = 'harden src --out out --examples found.jsonl --threads 1 --budget 4 --model'.split(' ');
    const { exitCode, stderr } = await misnomerWithRoom(8, [...args, TINY_MODEL], { cwd });
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/hardening\.checkpoint: file too large$/)]);
    expect((await readdir(cwd, { recursive: true })).sort()).toEqual([
      'out',
      'src',
      join('src', 'fields.py'),
    ]);

    const run = (onProgress?: HardenOptions['onProgress']) =>
      harden([join(cwd, 'src')], join(cwd, 'out'), { ...QUICK, epochs: 2, onProgress });
    const failing = run(({ done }) => {
      if (done > 25) throw new Error('a fault');
    });
    await expect(failing).rejects.toThrow('a fault');
    const seen: number[] = [];
    await run(({ done }) => seen.push(done));
    expect(seen[0]).toBeGreaterThanOrEqual(21);
    await expect(run()).rejects.toThrow('already holds a hardened model');
  });

  it('refuses to resume with other data, or from a damaged checkpoint', async () => {
    const cwd = await project();
    const stop = new AbortController();
    const onProgress = ({ stage }: HardenProgress) => stage !== 'training' && stop.abort();
    const run = () =>
      harden([join(cwd, 'src')], join(cwd, 'out'), { ...QUICK, signal: stop.signal, onProgress });
    expect(await run()).toMatchObject({ complete: false, done: 21 });
    await appendFile(join(cwd, 'src', 'fields.py'), setter('more'));
    await expect(run()).rejects.toThrow('began with other data');
    await truncate(join(cwd, 'out', 'hardening.checkpoint'), 40);
    await expect(run()).rejects.toThrow('damaged checkpoint');
  });

  it('starts again after a wrong option, and does not take its own examples for data', async () => {
    const cwd = await scratchFolder({
      'data.jsonl': jsonLines(FUNCTIONS.map((code) => ({ code, language: 'py' }))),
    });
    const run = (more: HardenOptions = {}) =>
      harden([cwd], join(cwd, 'out'), {
        ...QUICK,
        codeField: 'code',
        examples: join(cwd, 'found.jsonl'),
        ...more,
      });
    await expect(run({ method: 'exhaustive', k: 2 })).rejects.toThrow('makes one edit only');
    const stop = new AbortController();
    await run({ signal: stop.signal, onProgress: ({ stage }) => stage !== 'training' && stop.abort() });
    expect(await run()).toMatchObject({ complete: true, total: 21 });
  });

  it('takes a data set, names what it skips, and exports examples that an audit reads', async () => {
    const records = FUNCTIONS.map((text) => ({ text: text.replaceAll('\n', '\r\n'), lang: 'py' }));
    const cwd = await scratchFolder({
      'data.jsonl': `\uFEFF${jsonLines([...records, { text: 'def (', lang: 'py' }])}`,
    });
    const fields =
      '--code-field text --language-field lang --method baseline --attack-share 1 --random-edits 0';
    const command = `harden data.jsonl --out out --examples found.jsonl --limit 2 --threads 1 ${fields}`;
    const result = await misnomerJson<HardenResult>([...command.split(' '), '--model', TINY_MODEL], { cwd });
    expect(result.skipped).toEqual([expect.stringContaining('data.jsonl:25')]);
    const found = await recordsIn<{ code: string; original: string; edits: object[] }>(
      join(cwd, 'found.jsonl'),
    );
    expect(found.length).toBeGreaterThan(15);
    for (const { code, original, edits } of found)
      expect([code === original, edits.length]).toEqual([false, 1]);
    const options = { model: join(cwd, 'out'), limit: 1, control: false, threads: 1 };
    expect(await audit([join(cwd, 'found.jsonl')], options)).toMatchObject({
      functions: found.length,
      skipped: [],
    });
  });

  it("trains on a corpus's training split and reports on its validation split", async () => {
    const split = (sources: string[]) => jsonLines(sources.map((source) => ({ language: 'python', source })));
    const cwd = await scratchFolder({
      'corpus/corpus.json': '{}',
      'corpus/train.jsonl': split(FUNCTIONS.slice(0, 5)),
      'corpus/validation.jsonl': split(FUNCTIONS.slice(5, 8)),
      'corpus/test.jsonl': split(FUNCTIONS.slice(8)),
    });
    const { stdout } = await misnomer(
      ['harden', 'corpus', '--out', 'out', '--model', TINY_MODEL, '--threads', '2'],
      { cwd },
    );
    expect(stdout).toMatch(/On 3 held-out functions +Before +After/);
  });

  it('leaves a folder to the run that is writing to it', async () => {
    const cwd = await project();
    const other = new FolderLock(join(cwd, 'out'), 'run');
    await other.take();
    await expect(harden([join(cwd, 'src')], join(cwd, 'out'), QUICK)).rejects.toThrow(
      'another run is writing',
    );
    await other.release();
  });

  it('passes over a minified file in a folder, unless the run began with it', async () => {
    const cwd = await scratchFolder({
      'src/fields.py': FUNCTIONS.join('\n'),
      'src/min.js': FIELDS.map((field) => `function ${field}(a){var b=a.c();return b}`).join(''),
    });
    const open = (...paths: string[]) =>
      Data.open(
        paths.map((path) => join(cwd, path)),
        {},
        0,
      );
    const [searched, named] = [await open('src'), await open('src/fields.py', 'src/min.js')];
    expect(searched.training.size).toBeLessThan(named.training.size);
    expect(searched.digest).not.toBe(named.digest);

    // Release 0.1 read a folder as if each file were named.
    const resumed = await Data.open([join(cwd, 'src')], {}, 0, named.digest);
    expect([resumed.digest, resumed.training.size]).toEqual([named.digest, named.training.size]);
  });

  it('holds out copies, variants and inner functions together', async () => {
    const records = FUNCTIONS.flatMap((code) => [
      { code },
      { code },
      { code: code.replace('(self', '(self, a'), original: code },
    ]);
    const nested = FIELDS.map((field) => `def a_${field}():\n    def b_${field}(): return 1\n`);
    const cwd = await scratchFolder({ 'data.jsonl': jsonLines(records), 'nested.py': nested.join('\n') });
    for (const [path, keyOf] of [
      ['data.jsonl', (name: string) => name],
      ['nested.py', (name: string) => name.slice(2)],
    ] as const) {
      for (const seed of [0, 1, 2]) {
        const { training, heldOut } = await Data.open([join(cwd, path)], { language: 'python' }, seed);
        const keysOf = async (data: Data) => (await data.read(0, Infinity)).map(({ fn }) => keyOf(fn.name));
        const [trained, tested] = [await keysOf(training), await keysOf(heldOut)];
        expect(tested.length).toBeGreaterThan(2);
        expect(trained.filter((key) => tested.includes(key))).toEqual([]);
      }
    }
  });

  it("keeps symc's invariance", async () => {
    const cwd = await scratchFolder({ 'a.py': FUNCTIONS.slice(0, 4).join('\n') });
    await harden([join(cwd, 'a.py')], join(cwd, 'out'), { ...QUICK, model: 'symc', limit: 1 });
    const bodies = [
      ['a = p + 1', 'b = q * 2', 'return a - b'],
      ['y = q * 2', 'x = p + 1', 'return x - y'],
    ];
    const programs = bodies.map((body) => ({
      language: 'python',
      name: 'f',
      source: ['def f(p, q):', ...body].join('\n    '),
    }));
    const lossesOf = async (name: string) => {
      const model = await loadModel(name, { device: 'cpu', threads: 1 });
      onTestFinished(() => model.close());
      return (await model.score(programs, 'get value')).map(({ loss }) => loss);
    };
    const [[before], [after, permuted]] = [await lossesOf('symc'), await lossesOf(join(cwd, 'out'))];
    expect(after).not.toBeCloseTo(before!, 3);
    expect(permuted).toBeCloseTo(after!, 3);
  });

  it('overwrites nothing, and leaves nothing behind when it refuses', async () => {
    const cwd = await scratchFolder({
      'a.py': FUNCTIONS.join('\n'),
      'full/notes.txt': 'mine',
      'mine.jsonl': 'mine',
    });
    await cp(TINY_MODEL, join(cwd, 'model'), { recursive: true });
    await symlink(join(cwd, 'model'), join(cwd, 'link'));
    const [before, names] = [await contentsOf(cwd), await readdir(cwd)];
    const refusal = (out: string, more: HardenOptions = {}, data = 'a.py') =>
      expect(harden([join(cwd, data)], join(cwd, out), { ...QUICK, model: join(cwd, 'model'), ...more }))
        .rejects;
    await refusal('full').toThrow('is not empty');
    await refusal('model').toThrow("in the original model's folder");
    await refusal('model/inner').toThrow("in the original model's folder");
    await refusal('link/inner').toThrow("in the original model's folder");
    await refusal('out', { heldOut: [join(cwd, 'a.py')] }).toThrow('nothing is left to train on');
    await refusal('a.py').toThrow('a.py: not a directory');
    await refusal('out', { examples: join(cwd, 'mine.jsonl') }).toThrow('already exists');
    await refusal('out', { model: 'cmd:true' }).toThrow('has no weights to train');
    await refusal('out', { attackShare: 0, randomEdits: 0 }).toThrow('nothing to train on');
    await refusal('out', { method: 'learned' }).toThrow('a generator fits only the old weights');
    await refusal('out', { epochs: NaN }).toThrow('epochs cannot be NaN');
    await refusal('out', {}, 'full').toThrow('no function to use');
    expect([await contentsOf(cwd), await readdir(cwd)]).toEqual([before, names]);
    await refusal('out', { kinds: ['insert-comment'], examples: join(cwd, 'new.jsonl') }).toThrow(
      'no edit of the chosen kinds changes what',
    );
    expect(await contentsOf(cwd)).toEqual(before);
  });
});

describe.each(['summarizer', 'seq2seq'])("the loss of %s's pairs", (name) => {
  const program = (source: string) => ({ language: 'python', name: 'set_size', source });
  const clean = program(setter('size'));
  const edited = program(setter('size').replaceAll('value', 'user_id'));

  it('weighs the two cross-entropies, and adds a disagreement only where there is one', async () => {
    const [trainee, model] = [
      await openTrainee(name, {}),
      await loadModel(name, { device: 'cpu', threads: 1 }),
    ];
    onTestFinished(() => model.close());
    const unknown = { ...clean, name: 'close_file' };
    const pairs = [
      { clean, edited: clean },
      { clean, edited },
      { clean: unknown, edited: unknown },
    ];
    const lossesOf = async (objective: 'paper' | 'focused') => {
      const session = await Session.open(trainee.objective({ objective, strength: 1 }), { threads: 1 });
      onTestFinished(() => session.close());
      const [feeds] = trainee.feeds(pairs.map((pair) => ({ ...pair, truth: pair.clean.name })));
      return (await session.run(feeds!)).floats(session.outputNames[0]!);
    };
    const [a = 0, b = 0] = (await model.score([clean, edited], 'set size')).map(({ loss }) => loss);
    expect((await lossesOf('paper'))[1]).toBeCloseTo(0.4 * a + 0.6 * b, 3);
    const [same, different, guessed] = await lossesOf('focused');
    expect(same).toBeCloseTo((0.4 + 2.5) * a, 3);
    expect(different).toBeGreaterThan(0.4 * a + 2.5 * b + 0.01);
    expect(guessed).toBeCloseTo((await model.score([unknown], 'close file'))[0]!.loss, 3);
  });
});
