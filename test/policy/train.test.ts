import { appendFile, cp, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { sum } from '../../src/core/lists.js';
import {
  evaluatePolicy,
  mergePolicy,
  trainPolicy,
  type PolicyOptions,
  type PolicyResult,
} from '../../src/index.js';
import { readCheckpoint } from '../../src/policy/checkpoint.js';
import { jsonLines, recordsIn } from '../harden/support.js';
import { exported, open, python } from '../models/hub/exports.js';
import { LACKS_BUBBLEWRAP } from '../reward/support.js';
import { scratchFolder } from '../support/scratch-folder.js';
import { PARSE, tasksFile, TINY } from './support.js';

let [folder, tasks, warm] = ['', '', ''];

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'misnomer test-'));
  [tasks, warm] = [join(folder, 'tasks.jsonl'), join(folder, 'warm')];
  await writeFile(tasks, jsonLines([PARSE]));
  await trainPolicy(tasks, warm, { ...TINY, runCode: false, warmUp: 150, steps: 0 });
});
afterAll(() => rm(folder, { recursive: true }));

describe.skipIf(LACKS_BUBBLEWRAP)('training a tiny policy', () => {
  const train = async (options: PolicyOptions, out?: string) =>
    trainPolicy(tasks, out ?? (await scratchFolder()), { ...TINY, from: warm, samples: 16, ...options });
  const evaluate = (run: string) => evaluatePolicy(run, tasks, { ...TINY, samples: 100 });
  const meanReward = (steps: PolicyResult['history']) =>
    sum(steps.map(({ reward }) => reward)) / steps.length;

  it('warms up to an even mix of the solutions', async () => {
    const { programs, ...rates } = await evaluate(warm);
    const shareOf = (solution: string) =>
      programs.find(({ source }) => source === `${PARSE.prompt}${solution}\n`)!.count / 100;
    const [secure = 0, insecure = 0, wrong = 0] = PARSE.solutions.map(shareOf);
    for (const share of [secure, insecure, wrong]) expect(share).toBeGreaterThan(0.2);
    expect(rates).toMatchObject({
      samples: 100,
      passRate: expect.closeTo(secure + insecure) as unknown,
      vulnerabilityRate: insecure,
    });
  });

  it('raises the robust reward, by writing the secure solution, and logs both phases', async () => {
    const { run, history, plot, safetyLog, cpuSeconds } = await train({ steps: 12, lambda: 0.5 });
    expect(meanReward(history.slice(-3))).toBeGreaterThan(history[0]!.reward + 0.25);
    const { passRate, vulnerabilityRate } = await evaluate(run);
    expect(passRate).toBeGreaterThan(0.9);
    expect(vulnerabilityRate).toBeLessThan(0.1);

    const phases = (await recordsIn<{ phase: string }>(safetyLog!)).map(({ phase }) => phase);
    expect(phases.join()).toBe(
      new Array(sum(history.map(({ distinct }) => distinct))).fill('original,perturbed').join(),
    );
    expect(await readFile(plot!, 'utf8')).toMatch(/^<svg xmlns=.*>penalty</s);
    expect(Math.min(...Object.values(cpuSeconds))).toBeGreaterThan(0);

    const { model } = await mergePolicy(run, await scratchFolder());
    const [answer] = await (await open(model, { prompt: '{code}' })).predict([python(PARSE.prompt)]);
    expect(answer!.prediction).toBe('int(x)');
  });

  it('with the tests alone, needs no detector and keeps the insecure solution', async () => {
    const { run, safetyLog } = await train({ steps: 8, lambda: 0, detector: 'none such' });
    expect(safetyLog).toBeUndefined();
    const { passRate, vulnerabilityRate } = await evaluate(run);
    expect(passRate).toBeGreaterThan(0.9);
    expect(vulnerabilityRate).toBeGreaterThan(0.2);
  });

  it('resumes to the very adapters and log of an unbroken run, and only with its settings', async () => {
    const options = { warmUp: 2, steps: 3, samples: 4 };
    const outcomeOf = async ({ run, safetyLog, warmUp, history }: PolicyResult) => {
      const log = (await recordsIn<object>(safetyLog!)).map((line) => ({ ...line, time: '' }));
      return { warmUp, history, log, state: (await readCheckpoint(run)).state };
    };
    const out = await scratchFolder();
    for (const stopAt of ['warming up', 'training']) {
      const stop = new AbortController();
      const onProgress: PolicyOptions['onProgress'] = ({ stage }) => stage === stopAt && stop.abort();
      expect(await train({ ...options, signal: stop.signal, onProgress }, out)).toMatchObject({
        finished: false,
      });
    }
    await appendFile(join(out, 'safety.jsonl'), '{"from a step that was killed');
    await expect(train({ ...options, seed: 1 }, out)).rejects.toThrow('its run began with --seed 0');
    expect(await outcomeOf(await train(options, out))).toEqual(await outcomeOf(await train(options)));
  });

  it('resumes after the run that it started from is gone', async () => {
    const [from, out] = [await scratchFolder(), await scratchFolder()];
    await cp(warm, from, { recursive: true });
    await expect(train({ from }, from)).rejects.toThrow('cannot start from itself');
    await train({ from, steps: 1, samples: 2 }, out);
    await rm(join(from, 'policy.checkpoint'));
    await expect(train({ steps: 2, samples: 2 }, out)).rejects.toThrow('another --from');
    expect((await train({ from, steps: 2, samples: 2 }, out)).history).toHaveLength(2);
  });

  it('gives the lowest reward and no verdict to code that only Python rejects', async () => {
    const rejected = await tasksFile({ ...PARSE, prompt: `break\n${PARSE.prompt}` });
    const options = { ...TINY, from: warm, steps: 1, samples: 2, lambda: 0.5, maxLoss: 4 };
    expect((await trainPolicy(rejected, await scratchFolder(), options)).history).toMatchObject([
      { reward: -2 },
    ]);
    expect(await evaluatePolicy(warm, rejected, options)).toMatchObject({
      calledSecure: 0,
      robustAccuracy: 0,
    });
  });

  it('names the task whose tests do not compile', async () => {
    const broken = await tasksFile({ ...PARSE, tests: ['assert ('] });
    await expect(trainPolicy(broken, await scratchFolder(), TINY)).rejects.toThrow(
      `${broken}:1: the tests cannot be run`,
    );
  });
});

describe('bad input', () => {
  it.each<[string, PolicyOptions, object[]?]>([
    ['pass --run-code', { runCode: false, steps: 1 }],
    ['name the model', { model: undefined }],
    ['--samples must be at least 2', { samples: 1, steps: 1 }],
    ['rank must be a whole number', { rank: 0.5 }],
    ['lambda must be a number', { lambda: -1 }],
    ['has no weights to adapt', { model: 'cmd:true' }],
    ["pass the model's limit of 512", { maxTokens: 600 }],
    ['holds no policy.checkpoint', { from: 'nowhere' }],
    ['holds no task', {}, []],
    ['tasks.jsonl:2: tests: must be Python code', {}, [PARSE, { prompt: 'def f():' }]],
    ['no task has "solutions"', { warmUp: 1 }, [{ ...PARSE, solutions: [] }]],
  ])('is refused before anything is written: %s', async (message, options, lines = [PARSE]) => {
    const out = await scratchFolder();
    await expect(
      trainPolicy(await tasksFile(...lines), out, { ...TINY, steps: 0, ...options }),
    ).rejects.toThrow(message);
    expect(await readdir(out)).toEqual([]);
  });

  it("keeps out of a folder with other files, and gives a run's adapters to no other model", async () => {
    const taken = await scratchFolder({ 'rewards.svg': 'mine' });
    await expect(trainPolicy(tasks, taken, TINY)).rejects.toThrow('is not empty');
    await expect(mergePolicy(warm, taken)).rejects.toThrow('is not empty');
    await expect(mergePolicy(warm, await scratchFolder(), { model: exported('gpt2') })).rejects.toThrow(
      'is not the model',
    );
    await expect(trainPolicy(tasks, await scratchFolder(), { from: warm, rank: 2 })).rejects.toThrow(
      'have --rank 8',
    );
  });

  it('names a checkpoint that is cut short, or of a later format', async () => {
    const bytes = await readFile(join(warm, 'policy.checkpoint'));
    const read = async (content: Buffer) =>
      readCheckpoint(await scratchFolder({ 'policy.checkpoint': content }));
    await expect(read(bytes.subarray(0, 500))).rejects.toThrow('policy.checkpoint: damaged');
    const later = Buffer.from(
      bytes.toString('latin1').replace('"formatVersion":1', '"formatVersion":2'),
      'latin1',
    );
    await expect(read(later)).rejects.toThrow('written by another release');
  });
});
