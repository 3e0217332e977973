import { afterAll, describe, expect, it } from 'vitest';
import { attack, attackSubject, type AttackOptions } from '../../src/attack/index.js';
import {
  dependencesOf,
  Inspection,
  lossMap,
  nextFlip,
  revise,
  takeApart,
  trace,
  withAnswers,
} from '../../src/attack/inspect/index.js';
import { placesOf } from '../../src/attack/inspect/take-apart.js';
import { subjectOf } from '../../src/attack/subject.js';
import { PAID_QUERIES, type Iteration, type LossMap, type Placed } from '../../src/core/inspection.js';
import { range } from '../../src/core/lists.js';
import { Random } from '../../src/core/random.js';
import type { SourceFile } from '../../src/core/source.js';
import { loadModel, type Model } from '../../src/models/index.js';
import { applyPicks, compatible } from '../../src/transforms/index.js';
import { exported, open } from '../models/hub/exports.js';
import { WORD_COUNTER } from '../support/samples.js';
import { standIn } from '../support/stand-in.js';

const summarizer = await loadModel('summarizer', { device: 'cpu', threads: 1 });
afterAll(() => summarizer.close());

const BODY =
  'int a = 0; boolean on = true, off = true; for (int i = 0; i < n; i++) a += i; return on == off ? a : 0;';
const SCRIPT = `function add(n) { ${BODY.replace(/\b(int|boolean)\b/g, 'let')} }`;
const FILES: SourceFile[] = [
  { path: 'a.py', text: '\ufeffdef add(n):\r\n\ta = 0\r\n\tb = (True, True, "🎭")\r\n\treturn a + n, b\r\n' },
  { path: 'A.java', text: `class A { int add(int n) { ${BODY} } }` },
  { path: 'a.js', text: SCRIPT },
  { path: 'a.ts', text: SCRIPT.replaceAll('; ', ';\n  ') },
];

async function inspect(file: SourceFile, options: AttackOptions = {}, model: Model = summarizer) {
  const result = await attack(file, model, options);
  const inspection = new Inspection(await subjectOf(file, {}), model, options, result.before.prediction);
  return { result, inspection, opening: await takeApart(inspection, result) };
}

/** Reads every edit, finds "danger" risky, and counts the programs that it is sent. */
async function remoteModel() {
  const { origin, received } = await standIn<{ id: number; programs: { source: string }[] }>(
    ({ id, programs }) => ({
      id,
      results: programs.map(({ source }) => {
        const risky = source.includes('danger') ? 0.75 : 0.1 + (source.length % 10) / 100;
        return { scores: { safe: 1 - risky, risky } };
      }),
    }),
  );
  return { model: await open(origin), asked: () => received.flatMap(({ body }) => body.programs).length };
}

describe.each(FILES)('in $path', (file) => {
  it('gives the attack’s own verdict for its edits, and the original’s for none', async () => {
    const { result, inspection, opening } = await inspect(file, { k: 3 });
    const { source, edits, after, flipped } = result;
    expect(edits.length).toBeGreaterThan(0);
    expect(await revise(inspection, opening.edits)).toEqual({
      ...{ source, edits, after, flipped },
      likeliest: opening.after,
    });
    expect(await revise(inspection, [])).toMatchObject({
      source: file.text,
      after: result.before,
      flipped: false,
    });
  });

  it('finds the sites of any variant again, though several fit an edit’s description', async () => {
    const { model } = await remoteModel();
    const inspection = new Inspection(await subjectOf(file, {}), model, { allowUnproven: true }, 'safe');
    const { sites, parsed } = inspection.space;
    const random = new Random(1);
    const variantOf = (edits: Placed[]) =>
      applyPicks(
        parsed,
        edits.map((edit) => inspection.pick(edit)),
      );
    for (let round = 0; round < 20; round++) {
      const edits: Placed[] = [];
      for (const site of random.shuffled(range(sites.length)).slice(0, 5)) {
        const chosen = sites[site]!;
        const edit = {
          site,
          choice: chosen.takesWord ? `w${random.below(3)}` : random.below(chosen.choices),
        };
        if (edits.every((other) => compatible(inspection.pick(other), inspection.pick(edit))))
          edits.push(edit);
      }
      const variant = variantOf(edits);
      expect(variantOf(placesOf(inspection, variant)).source).toBe(variant.source);
    }
  });
});

it.each([
  ['', /Type a word/],
  ['2fast', /no digit first/],
  ['a b', /letters, digits/],
  ['x=exit()', /letters, digits/],
  ['lambda', /reserved/],
  ['counts', /name now/],
  ['text', /already used in this function/],
  ['other', /Another edit/],
  ['x'.repeat(101), /at most 100/],
])('says why %j is no name', async (word, reason) => {
  const inspection = new Inspection(
    await subjectOf(WORD_COUNTER, {}),
    summarizer,
    { kinds: ['rename-local'] },
    'count',
  );
  const edits = [
    { site: 1, choice: 'other' },
    { site: 0, choice: word },
  ];
  expect(await revise(inspection, edits)).toEqual({
    faults: [{ site: 0, reason: expect.stringMatching(reason) as string }],
  });
});

it('finds other flips, each real and new, until the words run out', async () => {
  const { inspection, opening } = await inspect(WORD_COUNTER, {
    kinds: ['rename-local'],
    words: ['colour', 'matrix'],
  });
  const known = [opening.edits];
  for (let flip; (flip = await nextFlip(inspection, known));) {
    expect(known).not.toContainEqual(flip);
    expect(await revise(inspection, flip)).toMatchObject({ flipped: true });
    known.push(flip);
  }
  expect(known.length).toBeGreaterThan(1);
});

it('maps the loss that each single edit really has', async () => {
  const { inspection, opening } = await inspect(WORD_COUNTER, {
    kinds: ['rename-local'],
    words: ['colour', 'text'],
  });
  const maps: LossMap[] = [];
  for await (const map of lossMap(inspection, opening.edits)) maps.push(map);
  expect(maps.map(({ rows }) => rows.length)).toEqual([0, 1, 2]);
  const { sites, words, rows } = maps.at(-1)!;
  expect(words).toEqual(['colour', 'text']);
  for (const [i, [legal, illegal]] of rows.entries()) {
    expect(illegal).toBeNull();
    expect(await revise(inspection, [{ site: sites[i]!, choice: 'colour' }])).toMatchObject({
      flipped: legal!.flipped,
      after: { loss: expect.closeTo(legal!.loss, 3) as number },
    });
  }
});

it.each(['auto', 'random', 'baseline', 'jo', 'ao-rs', 'black-box'] as const)(
  'changes nothing in %s by watching it',
  async (method) => {
    const subject = await subjectOf(WORD_COUNTER, {});
    const options = { method, k: 2, keepGoing: true, iterations: 2, samples: 2, seed: 5 };
    const seen: Iteration[] = [];
    const watched = await attackSubject(subject, summarizer, {
      ...options,
      onIteration: (it) => seen.push(it),
    });
    expect(watched).toEqual({
      ...(await attackSubject(subject, summarizer, options)),
      seconds: watched.seconds,
    });
    expect(seen.map(({ loss }) => loss)).toContainEqual(expect.closeTo(watched.after.loss, 3));
    expect(seen.at(-1)!.queries).toBeLessThanOrEqual(watched.queries);
    const weights = seen.flatMap(({ weights }) => weights.map(({ weight }) => weight));
    expect(weights.every((weight) => weight >= 0 && weight <= 1)).toBe(true);
  },
);

it('reports the weights that joint optimisation gives every site that it relaxes', async () => {
  const inspection = new Inspection(
    await subjectOf(WORD_COUNTER, {}),
    summarizer,
    { kinds: ['rename-local'] },
    'count',
  );
  const seen = await trace(inspection, 'jo', () => {});
  expect(seen.some(({ flipped }) => flipped)).toBe(true);
  expect(seen).toHaveLength(11);
  expect(seen[0]!.weights).toHaveLength(2);
  expect(seen[0]!.weights.some(({ weight }) => weight > 0 && weight < 1)).toBe(true);
});

it('marks no flip where other tokens spell the same answer', async () => {
  const model = await open(exported('t5'));
  const { result, inspection, opening } = await inspect(
    WORD_COUNTER,
    { words: ['a', 'b'], kinds: ['rename-local'] },
    model,
  );
  expect(result.flipped).toBe(false);
  const marks = (await trace(inspection, 'auto', () => {})).map(({ flipped }) => flipped);
  for await (const { rows } of lossMap(inspection, opening.edits))
    marks.push(...rows.flat().map((cell) => cell!.flipped));
  expect(new Set(marks)).toEqual(new Set([false]));
});

it('asks a remote model nothing to open a finding, and keeps each request within its limit', async () => {
  const { model, asked } = await remoteModel();
  const options = { k: 3 };
  const result = await attack(WORD_COUNTER, model, { ...options, budget: 5 });
  let spent = asked();
  const inspection = new Inspection(await subjectOf(WORD_COUNTER, {}), model, options, 'safe');
  const opening = await takeApart(inspection, result);
  expect(opening.after.map(({ prediction }) => prediction)).toEqual(['safe', 'risky']);
  expect([opening.hasGradients, asked()]).toEqual([false, spent]);

  const mapAll = async () => {
    for await (const map of lossMap(inspection, opening.edits)) expect(map.sites).toHaveLength(8);
  };
  for (const ask of [mapAll, () => nextFlip(inspection, []), () => trace(inspection, 'random', () => {})]) {
    await ask();
    expect(asked() - spent).toBeGreaterThan(0);
    expect(asked() - spent).toBeLessThanOrEqual(PAID_QUERIES);
    spent = asked();
  }
});

it('tells proved swaps from unproven and refused ones, and asks about the first two', async () => {
  const text = 'def f(x):\n    n = 0\n    a = g(x)\n    b = h()\n    if b:\n        n = a\n    return n\n';
  const { inspection } = await inspect({ path: 'f.py', text });
  const { statements, edges, swaps } = await withAnswers(inspection, dependencesOf(inspection.space));
  expect(statements[3]).toEqual({ line: 5, text: 'if b:', depth: 0 });
  expect(statements[4]).toEqual({ line: 6, text: 'n = a', depth: 1 });
  expect(edges).toContainEqual({ from: 2, to: 3, kind: 'read-after-write', name: 'b' });
  expect(
    swaps.map(({ first, second, status, prediction }) => [first, second, status, typeof prediction]),
  ).toEqual([
    [0, 1, 'proved', 'string'],
    [1, 2, 'unproven', 'string'],
    [2, 3, 'refused', 'undefined'],
    [3, 5, 'refused', 'undefined'],
  ]);
});

it('draws the start of a long function’s graph', async () => {
  const text = `def f(x):\n${'    x += 1\n'.repeat(250)}`;
  const { statements, edges, omitted } = dependencesOf(await subjectOf({ path: 'f.py', text }, {}));
  expect([statements.length, omitted, Math.max(...edges.map(({ to }) => to))]).toEqual([200, 50, 199]);
});

it('ranks a classifier’s labels, and traces its generator’s search', async () => {
  const detector = await loadModel('detector', { device: 'cpu', threads: 1 });
  const { result, inspection, opening } = await inspect(WORD_COUNTER, { budget: 8 }, detector);
  expect(opening).toMatchObject({ hasGradients: true, hasGenerator: true });
  expect(opening.before.map(({ prediction }) => prediction).sort()).toEqual(['safe', 'vulnerable']);
  expect(opening.before[0]!.prediction).toBe(result.before.prediction);
  expect((await trace(inspection, 'learned', () => undefined)).length).toBeGreaterThan(0);
  await detector.close();
});
