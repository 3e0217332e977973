import { beforeAll, describe, expect, it } from 'vitest';
import { relativeError } from '../../bench/figures.js';
import { HOT_PATHS } from '../../bench/gpu/hot-paths.js';
import { operatorsOffTheDevice } from '../../bench/gpu/placement.js';
import { loadModel, type AttackResult, type Model } from '../../src/index.js';
import { misnomer, misnomerJson } from '../support/command-line.js';
import { WORD_COUNTER, WORD_COUNTER_PROGRAM as program } from '../support/samples.js';
import { scratchFolder } from '../support/scratch-folder.js';

const driver = process.env.MISNOMER_TEST_VULKAN_DRIVER;
if (!driver)
  console.log('WebGPU tests SKIPPED: MISNOMER_TEST_VULKAN_DRIVER names no software Vulkan driver.');

async function lossesAndGradients(model: Model): Promise<number[][]> {
  const { gradient } = await model.gradients!.neighbourhood(program, 'count words');
  return [await HOT_PATHS.scores(model, 2), await HOT_PATHS.gradients(model, 2), [...gradient]];
}

describe.runIf(driver)('on a software Vulkan driver', () => {
  beforeAll(() => void (process.env.VK_DRIVER_FILES = driver));

  it.each(['summarizer', 'seq2seq', 'symc'])(
    'WebGPU gives the CPU’s losses and gradients for %s',
    async (name) => {
      const gpu = await loadModel(name, { device: 'gpu' });
      expect(gpu.device).toBe('webgpu');
      const actual = await lossesAndGradients(gpu);
      await gpu.close();

      const expected = await lossesAndGradients(await loadModel(name, { device: 'cpu' }));
      expected.forEach((values, group) => expect(relativeError(actual[group]!, values)).toBeLessThan(1e-3));
    },
  );

  it('leaves none of the summarizer’s work to the CPU', async () => {
    const leftBy = (device: 'webgpu' | 'cpu') =>
      operatorsOffTheDevice(async () => lossesAndGradients(await loadModel('summarizer', { device })));
    expect(await leftBy('webgpu')).toEqual([]);
    expect(await leftBy('cpu')).toContain('MatMul');
  });

  it('auto times it, takes the faster device and lets the driver print nothing', async () => {
    const cwd = await scratchFolder({ [WORD_COUNTER.path]: WORD_COUNTER.text });
    const env = { VK_DRIVER_FILES: driver, XDG_CACHE_HOME: cwd };
    const { timings } = await misnomerJson<{ timings: object[] }>(['doctor'], { env });
    expect(timings).toContainEqual({ provider: 'webgpu', milliseconds: expect.any(Number) as number });

    const { stdout, stderr } = await misnomer(['attack', WORD_COUNTER.path, '--json'], { cwd, env });
    expect((JSON.parse(stdout) as AttackResult).device).toBe('cpu');
    expect(stderr).toBe('');
  });
});
