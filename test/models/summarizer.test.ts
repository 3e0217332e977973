import { cp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { assetPath } from '../../src/assets.js';
import { LOSSES } from '../../src/core/losses.js';
import { loadModel, ModelError, predict } from '../../src/index.js';
import { CONSTRUCTOR, WORD_COUNTER_PROGRAM as program } from '../support/samples.js';
import { scratchFolder } from '../support/scratch-folder.js';

const model = await loadModel('summarizer', { device: 'cpu', threads: 1 });
const { prediction, confidence } = (await model.predict([program]))[0]!;

describe('the bundled summarizer', () => {
  it.each([
    [CONSTRUCTOR.path, CONSTRUCTOR.text, 'init'],
    ['User.java', 'class User { public String f() { return this.userName; } }', 'get user name'],
    ['user.ts', 'class User { f(maxAge: number): void { this.maxAge = maxAge; } }', 'set max age'],
    // No vocabulary holds this word, so only the copy head can give it.
    ['Rare.java', 'class Rare { public int f() { return zorblax; } }', 'get zorblax'],
  ])('names the function in %s', async (path, text, name) => {
    expect((await predict({ path, text }, model)).functions[0]!.prediction).toBe(name);
  });

  it('scores its own prediction as ahead, and any other as behind', async () => {
    const [own] = await model.score([program], prediction);
    expect(own!.margin).toBeGreaterThan(0);
    expect(own!.loss).toBeCloseTo(-Math.log(confidence), 4);
    expect((await model.score([program], 'close socket'))[0]!.margin).toBeLessThan(0);
  });

  it('gives a function the same answer alone as padded in a batch', async () => {
    const longer = { ...program, source: program.source.repeat(3) };
    const [, padded] = await model.predict([longer, program]);
    expect(padded!.prediction).toBe(prediction);
    expect(padded!.confidence).toBeCloseTo(confidence, 5);
  });
});

describe.each(LOSSES)('the relaxed %s loss', (loss) => {
  // The first word of the answer is among them, so the copy path is tested too.
  const words = ['total', prediction.split(' ')[0]!, 'user_id'];
  const relaxation = model.gradients!.relax(words, prediction);
  const spans = Array.from(program.source.matchAll(/counts/g), ({ index }) => ({
    start: index,
    end: index + 6,
  }));
  const blend = (kept: number, ...weights: number[]) => ({
    program,
    holes: [{ spans, kept, weights: Float32Array.from(weights) }],
  });

  it('equals the real loss where the mixture is one word', async () => {
    const renamed = (word: string) => ({ ...program, source: program.source.replaceAll('counts', word) });
    const scores = await model.score([program, renamed(words[0]!), renamed(words[1]!)], prediction);
    const losses = await relaxation.losses([blend(1, 0, 0, 0), blend(0, 1, 0, 0), blend(0, 0, 1, 0)], loss);
    scores.forEach((score, i) =>
      expect(losses[i]).toBeCloseTo(loss === 'cross-entropy' ? score.loss : -score.margin, 3),
    );
  });

  it('has the slopes that finite differences give', async () => {
    const at = [0.6, 0.2, 0.1, 0.1];
    const shifted = (i: number, by: number) => blend(...(at.with(i, at[i]! + by) as [number]));
    const slope = (await relaxation.slopes([shifted(0, 0)], loss))[0]![0]!;
    for (const [i, exact] of [slope.kept, ...slope.weights].entries()) {
      const [ahead = 0, behind = 0] = await relaxation.losses([shifted(i, 0.002), shifted(i, -0.002)], loss);
      expect(Math.abs((ahead - behind) / 0.004 - exact)).toBeLessThan(0.02 * (1 + Math.abs(exact)));
    }
  });
});

describe('a damaged model folder', () => {
  it.each<[string, (bytes: Buffer) => Buffer | string, string]>([
    ['model.onnx', (bytes) => bytes.subarray(0, 100_000), 'checksum'],
    ['model.onnx', (bytes) => bytes.fill(0, 5_000_000, 5_000_004), 'checksum'],
    ['vocabulary.json', (bytes) => bytes.subarray(0, 500), 'not valid JSON'],
    ['vocabulary.json', (bytes) => bytes.toString().replace('"<unknown>",', ''), 'does not belong'],
    [
      'misnomer.json',
      (bytes) => bytes.toString().replace('"formatVersion": 1', '"formatVersion": 4'),
      'reads versions 1 to 3',
    ],
  ])('is refused with the name of %s and the cause', async (file, damage, cause) => {
    const folder = await scratchFolder();
    await cp(assetPath('models', 'summarizer'), folder, { recursive: true });
    await writeFile(join(folder, file), damage(await readFile(join(folder, file))));
    const loading = loadModel(folder, { device: 'cpu' });
    await expect(loading).rejects.toThrow(ModelError);
    await expect(loading).rejects.toThrow(new RegExp(`${file}: .*${cause}`));
  });
});
