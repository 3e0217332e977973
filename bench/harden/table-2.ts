// The paper's Table 2: its model, its six kinds of edit and its loss, with short runs on the same functions.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../../src/core/random.js';
import { replaceFile } from '../../src/core/replace-file.js';
import { harden } from '../../src/harden/index.js';
import type { Method } from '../../src/search/index.js';
import { loadSplit } from '../../src/training/corpus/format.js';
import { printTable } from '../figures.js';
import { asr, estimate, shown } from '../paper/scores.js';
import { optionsOf, PAPER_SITES } from '../paper/studies.js';
import { cleanScores, Examined, testFunctions, type Setting } from './examined.js';

const LANGUAGE = 'python';
const FUNCTIONS_FOR_F1 = 3000;
const ATTACKS = ['baseline', 'ao', 'ao-rs', 'auto'] as const;
/** The ASR under `baseline`, `ao` and `ao-rs`, in Srikant et al.'s Table 2. */
const ROWS: { method?: Method; iterations?: number; published?: number[] }[] = [
  { published: [19.87, 23.16, 30.25] },
  { method: 'baseline', published: [17.99, 18.87, 19.11] },
  // The paper recommends one to three rounds for training.
  { method: 'ao-rs', iterations: 1, published: [12.73, 13.01, 13.75] },
  { method: 'auto' },
];

export async function printTable2(setting: Setting & { training: number }): Promise<void> {
  const functions = await testFunctions(setting.corpus, FUNCTIONS_FOR_F1, LANGUAGE);
  const lines = [];
  for (const { method, iterations, published } of ROWS) {
    const model = await Examined.open(
      method ? await trained(setting, method, iterations) : 'seq2seq',
      functions,
      setting.out,
    );
    const { f1, exact } = cleanScores(await model.answers());
    const cells: Record<string, string> = {};
    for (const attack of ATTACKS) {
      const rows = await model.attacks(
        await model.namedRight(),
        setting.functions,
        optionsOf({ method: attack, k: 1 }),
      );
      cells[`\`${attack}\``] = shown(estimate(rows, asr));
    }
    await model.close();
    lines.push({
      Training: method ? `\`${method}\`` : 'None',
      F1: f1.toFixed(1),
      Exact: `${exact.toFixed(1)}%`,
      ...cells,
      Paper: published?.map((value) => value.toFixed(1)).join(', ') ?? '',
    });
  }
  printTable(lines);
}

async function trained(
  { corpus, out, training }: Setting & { training: number },
  method: Method,
  iterations?: number,
) {
  const [data, folder] = [join(out, `training-${training}.jsonl`), join(out, `${method}-${training}`)];
  if (existsSync(join(folder, 'hardening.json'))) return folder;
  if (!existsSync(data)) {
    const all = (await loadSplit(corpus, 'train')).filter(({ language }) => language === LANGUAGE);
    await replaceFile(
      data,
      new Random(0)
        .shuffled(all)
        .slice(0, training)
        .map((fn) => JSON.stringify(fn))
        .join('\n'),
    );
  }
  const recipe = {
    ...PAPER_SITES,
    method,
    iterations,
    attackShare: 1,
    randomEdits: 0,
    objective: 'paper' as const,
    batchSize: 16,
  };
  await harden([data], folder, {
    ...recipe,
    model: 'seq2seq',
    codeField: 'source',
    heldOut: [corpus],
    limit: 1,
    threads: 1,
  });
  return folder;
}
