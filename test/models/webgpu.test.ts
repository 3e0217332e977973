import { describe, expect, it } from 'vitest';
import { loadModel, type AttackResult, type Model } from '../../src/index.js';
import { misnomer, misnomerJson } from '../support/command-line.js';
import { WORD_COUNTER, WORD_COUNTER_PROGRAM as program } from '../support/samples.js';
import { scratchFolder } from '../support/scratch-folder.js';

const driver = process.env.MISNOMER_TEST_VULKAN_DRIVER;
if (!driver)
  console.log('WebGPU tests SKIPPED: MISNOMER_TEST_VULKAN_DRIVER names no software Vulkan driver.');

async function lossesAndGradients(model: Model): Promise<number[][]> {
  const answer = 'count words';
  const scores = await model.score([program, { ...program, source: program.source.repeat(2) }], answer);
  const hole = { spans: [{ start: 16, end: 20 }], kept: 0.5, weights: Float32Array.of(0.25, 0.25) };
  const slopes = await model
    .gradients!.relax(['total', 'count'], answer)
    .slopes([{ program, holes: [hole] }], 'cross-entropy');
  const { gradient } = await model.gradients!.neighbourhood(program, answer);
  return [
    scores.flatMap(({ loss, margin }) => [loss, margin]),
    slopes.flat().flatMap(({ kept, weights }) => [kept, ...weights]),
    [...gradient],
  ];
}

describe.runIf(driver)('on a software Vulkan driver', () => {
  it('WebGPU gives the CPU’s losses and gradients', async () => {
    process.env.VK_DRIVER_FILES = driver;
    const gpu = await loadModel('summarizer', { device: 'gpu' });
    expect(gpu.device).toBe('webgpu');
    const actual = await lossesAndGradients(gpu);
    await gpu.close();

    const expected = await lossesAndGradients(await loadModel('summarizer', { device: 'cpu' }));
    expected.forEach((values, group) => {
      const largest = Math.max(...values.map(Math.abs));
      expect(largest).toBeGreaterThan(0.01);
      expect(
        Math.max(...values.map((value, i) => Math.abs(value - actual[group]![i]!))) / largest,
      ).toBeLessThan(1e-3);
    });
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
