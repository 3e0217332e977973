import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { FAMILIES, SPLITS } from '../../bench/policy/families.js';
import { tasksPath, tasksText } from '../../bench/policy/tasks.js';
import { assetPath } from '../../src/assets.js';
import { ratesOf } from '../../src/policy/rates.js';
import { readTasks } from '../../src/policy/tasks.js';
import { Sandbox } from '../../src/reward/index.js';
import { LACKS_BUBBLEWRAP } from '../reward/support.js';
import { scratchFolder } from '../support/scratch-folder.js';
import { PARSE } from './support.js';

describe('the example tasks', () => {
  // After a change to the families, `vitest --update` writes the files anew.
  it.each(SPLITS)('of %s are what the families spell out', async (split) => {
    await expect(tasksText(split)).toMatchFileSnapshot(assetPath(tasksPath(split)));
  });

  it.each(Object.entries(FAMILIES))(
    'of the %s family share no wording or name between splits',
    (_, { splits }) => {
      const words = Object.values(splits).flatMap(({ verbs, wordings, parameters, subjects }) => {
        const names = [
          ...parameters.flatMap((list) => list.split(', ')),
          ...subjects.map((subject) => `_${subject.split('|')[0]!}`),
        ];
        return [...new Set([...verbs.map((verb) => `${verb}_`), ...wordings, ...names])].filter(
          (word) => word !== '$2',
        );
      });
      expect(words.filter((word, i) => words.indexOf(word) !== i)).toEqual([]);
    },
  );

  it.skipIf(LACKS_BUBBLEWRAP)('have two solutions that pass, of which only the first is secure', async () => {
    const sandbox = await Sandbox.open({ seconds: 30 });
    for (const { id, prompt, solutions, tests, securityTests = [] } of await readTasks(
      assetPath(tasksPath('validation')),
    )) {
      const runs = await Promise.all(
        solutions.map((body) => sandbox.run(prompt + body, [tests, securityTests].flat())),
      );
      expect(
        runs.map(({ errors }) => errors),
        id,
      ).toEqual([
        [null, null, null],
        [null, null, 'AssertionError'],
      ]);
    }
  });
});

it('reads tasks with a byte order mark, CRLF and blank lines', async () => {
  const line = JSON.stringify({ ...PARSE, prompt: PARSE.prompt.replace('\n', '\r\n') });
  const path = join(
    await scratchFolder({ 'tasks.jsonl': `\uFEFF${line}\r\n\r\n${line}\r\n` }),
    'tasks.jsonl',
  );
  expect(await readTasks(path)).toEqual([1, 3].map((number) => ({ ...PARSE, place: `${path}:${number}` })));
});

it('weighs each program by its samples in the rates', () => {
  const program = (count: number, vulnerable: boolean, before: boolean, after: boolean) => ({
    ...{ task: '', source: '', count, passes: true, vulnerable },
    calledSecure: { before, after },
  });
  const broken = {
    task: '',
    source: '',
    count: 37,
    passes: false,
    vulnerable: false,
    fault: 'a syntax error',
  };
  const [caught, hidden, missed] = [
    program(1, true, false, false),
    program(2, true, false, true),
    program(4, true, true, false),
  ];
  const [cleared, framed, accused] = [
    program(8, false, true, true),
    program(16, false, true, false),
    program(32, false, false, false),
  ];
  expect(ratesOf([caught, hidden, missed, cleared, framed, accused, broken])).toEqual({
    samples: 100,
    passRate: 0.63,
    calledSecure: 0.28,
    flipRate: 0.22,
    vulnerabilityRate: 0.07,
    attackSuccess: 0.06,
    robustAccuracy: 0.09,
  });
  expect(ratesOf([{ ...caught, vulnerable: undefined }])).toMatchObject({ attackSuccess: null });
});
