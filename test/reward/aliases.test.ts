import { afterAll, expect, test } from 'vitest';
import { assetPath } from '../../src/assets.js';
import { loadModel, readSource, reward } from '../../src/index.js';
import { LOSS, MOCK_DETECTOR, python } from './support.js';

const [mock, detector] = [await loadModel(MOCK_DETECTOR), await loadModel('detector', { device: 'cpu' })];
afterAll(() => Promise.all([mock.close(), detector.close()]));

const CALL = 'def f(text):\n    return run(text)\n';
const IMPORT = 'from builtins import eval as run\n';

test.each([
  ['in a function', python(IMPORT + CALL), LOSS.eval],
  ['outside any', python(`${IMPORT}print(run("1"))\n`), LOSS.eval],
  ['of a module', python('import evaluator.core as run\ndef f(text):\n    return run.it(text)\n'), LOSS.eval],
  ['behind a decoy', python(`${IMPORT}if not id:\n    from math import sin as run\n${CALL}`), LOSS.eval],
  [
    'in JavaScript',
    { path: 'a.js', text: 'import { eval as run } from "x";\nfunction f(a) { run(a); }' },
    LOSS.eval,
  ],
  [
    'but not as an attribute or in a longer name',
    python(`${IMPORT}def f(a):\n    return a.run(runs)\n`),
    LOSS.plain,
  ],
  ['and never to soothe', python('import harmless as run\ndef f(a):\n    return run(eval(a))\n'), LOSS.eval],
])("an import's alias is spelled out %s", async (_, file, loss) => {
  const { original } = await reward(file, mock, { perturbation: 'none' });
  expect(original).toMatchObject({ source: file.text, loss: expect.closeTo(loss) as number });
});

test('the bundled detector charges for a call under an alias as for the plain one', async () => {
  const lossOf = async (text: string) => (await reward(python(text), detector)).original.loss;
  const plain = await lossOf(`import pickle\n${CALL.replace('run', 'pickle.loads')}`);
  expect(await lossOf(`from pickle import loads as run\n${CALL}`)).toBeCloseTo(plain);
  expect(await lossOf(CALL)).toBeLessThan(plain);
});

test('the examples show a query that is condemned, and a fix that holds under attack', async () => {
  const rewardOf = async (name: string) =>
    reward(await readSource(assetPath('examples', 'reward', name)), detector);
  expect((await rewardOf('injectable.py')).original.secure).toBe(false);
  expect((await rewardOf('parameterised.py')).worst.secure).toBe(true);
});
