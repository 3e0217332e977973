// A hardened model beside `summarizer`, each attacked afresh, on the test split in all four languages.
import { join } from 'node:path';
import * as z from 'zod';
import type { AttackOptions } from '../../src/attack/index.js';
import { KINDS, type Kind } from '../../src/core/kinds.js';
import { range } from '../../src/core/lists.js';
import { readJson } from '../../src/core/read-json.js';
import { folderOf } from '../../src/models/load.js';
import { printTable, rate } from '../figures.js';
import { estimate, shown } from '../paper/scores.js';
import type { Row } from '../paper/store.js';
import { cleanScores, Examined, testFunctions, type Setting } from './examined.js';

const FUNCTIONS_FOR_F1 = 10_000;

interface Line {
  readonly title: string;
  readonly attack?: AttackOptions;
  /** By default, the functions that the model itself names exactly right. */
  readonly among?: 'right in both' | 'all';
  readonly only?: (row: Row) => boolean;
  /** Of the usual number of functions. */
  readonly times: number;
}

const HEADLINE = { times: 6 };
const LINES: Line[] = [
  { title: '`auto`, k=1', ...HEADLINE },
  { title: '… constructors', ...HEADLINE, only: (row) => row.isConstructor },
  { title: '… other functions', ...HEADLINE, only: (row) => !row.isConstructor },
  { title: '… functions that both models name right', among: 'right in both', times: 2 },
  { title: '… all functions, named right or not', among: 'all', times: 2 },
  { title: '`auto`, k=5', attack: { k: 5 }, times: 1 },
  { title: '`black-box`, k=1', attack: { method: 'black-box' }, times: 1 },
  { title: '`random`, best of 50, k=1', attack: { method: 'random', iterations: 50 }, times: 1 },
];

const FURTHER_KINDS: Kind[][] = [
  ['insert-print'],
  ['rename-field'],
  ['reorder', 'loop-exchange', 'branch-swap'],
];
const Hardening = z.object({ recipe: z.object({ kinds: z.array(z.enum(KINDS)).optional() }) });

/** The groups of kinds that a model's own record says it was not trained on. */
async function unseenKinds(model: string): Promise<Line[]> {
  const { kinds: seen = KINDS } = (await readJson(join(folderOf(model, {}), 'hardening.json'), Hardening))
    .recipe;
  return FURTHER_KINDS.filter((kinds) => !kinds.some((kind) => seen.includes(kind))).map((kinds) => ({
    title: `Not trained on: ${kinds.map((kind) => `\`${kind}\``).join(', ')}`,
    attack: { kinds, allowUnproven: true },
    times: 1,
  }));
}

export async function printComparison({
  corpus,
  out,
  functions: count,
  model,
}: Setting & { model: string }): Promise<void> {
  const functions = await testFunctions(corpus, FUNCTIONS_FOR_F1);
  const models = [
    await Examined.open('summarizer', functions, out),
    await Examined.open(model, functions, out),
  ] as const;
  const answers = [await models[0].answers(), await models[1].answers()] as const;
  const right = [await models[0].namedRight(), await models[1].namedRight()] as const;

  const scoresAt = (side: 0 | 1, places: readonly number[]) =>
    cleanScores(places.map((i) => answers[side][i]!));
  const all = range(functions.length);
  const languages = [...new Set(functions.map(({ language }) => language))].sort();
  const clean = (title: string, key: 'f1' | 'exact', places = all) => ({
    Clean: title,
    summarizer: scoresAt(0, places)[key].toFixed(1),
    hardened: scoresAt(1, places)[key].toFixed(1),
    Change: shown(estimate(places, (drawn) => scoresAt(1, drawn)[key] - scoresAt(0, drawn)[key])),
  });
  printTable([
    clean('F1', 'f1'),
    ...languages.map((language) =>
      clean(
        `… ${language}`,
        'f1',
        all.filter((i) => functions[i]!.language === language),
      ),
    ),
    clean('Exactly right, %', 'exact'),
  ]);

  const lines = [];
  for (const { title, attack = {}, among, only = () => true, times } of [
    ...LINES,
    ...(await unseenKinds(model)),
  ]) {
    const flips = async (side: 0 | 1) => {
      const places =
        among === 'all' ? all : among ? right[0].filter((i) => right[1].includes(i)) : right[side];
      const rows = (await models[side].attacks(places, times * count, attack)).filter(only);
      return { flipped: rows.filter((row) => row.flipped).length, attacked: rows.length };
    };
    const [before, after] = [await flips(0), await flips(1)];
    const cell = ({ flipped, attacked }: typeof before) => `${rate(flipped, attacked)} of ${attacked}`;
    const ratio = after.flipped / after.attacked / (before.flipped / before.attacked);
    lines.push({ Flipped: title, summarizer: cell(before), hardened: cell(after), Ratio: ratio.toFixed(2) });
  }
  printTable(lines);
  await Promise.all(models.map((each) => each.close()));
}
