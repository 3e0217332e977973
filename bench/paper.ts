// `npm run paper`: the paper's Tables 1, 4, 5 and 6 and its Figure 4. Run it again to go on after a stop.
import { Option, program } from '@commander-js/extra-typings';
import { execaNode } from 'execa';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { assetPath } from '../src/assets.js';
import { count } from '../src/cli/options.js';
import { chunks, range } from '../src/core/lists.js';
import { shuffledFunctions, type Drawn } from './functions.js';
import { requireFresh, staleOption } from './kept-results.js';
import { trainMasked } from './paper/masked.js';
import { writeReport } from './paper/report.js';
import { drawSample } from './paper/sample.js';
import { StudyStore } from './paper/store.js';
import { STUDIES, type StudyName } from './paper/studies.js';

const FUNCTIONS_OF_A_PROCESS = 100;
const everyStudy = Object.keys(STUDIES) as StudyName[];

const { out, functions, threads, studies, keepStale } = program
  .option('--out <folder>', 'for results, tables.md and figure-4.svg', assetPath('out', 'paper'))
  .option('--functions <n>', 'in each cell, when a sample is first drawn', count, 500)
  .option('--threads <n>', 'processes at a time', count, availableParallelism())
  .addOption(
    new Option('--studies <names...>', 'run only these, and write no report')
      .choices(everyStudy)
      .default(everyStudy),
  )
  .addOption(staleOption)
  .parse()
  .opts();

async function drawMissingSamples(): Promise<void> {
  const unseen = new Map<string, Drawn[]>();
  for (const name of studies) {
    const [study, store] = [STUDIES[name], new StudyStore(out, name)];
    if (store.hasSample) continue;
    const { language } = study;
    const model = study.model === 'masked' ? await trainMasked(out, threads) : study.model;
    if (!unseen.has(language)) unseen.set(language, await shuffledFunctions({ split: 'test', language }));
    await store.writeSample(await drawSample(study, model, functions, unseen.get(language)!));
  }
}

await requireFresh(out, keepStale);
await drawMissingSamples();
const stretches = studies.flatMap((study) => {
  const { length } = new StudyStore(out, study).readSample().functions;
  return chunks(range(length), FUNCTIONS_OF_A_PROCESS).map((part) => [
    study,
    `${part[0]!}`,
    `${part.at(-1)! + 1}`,
  ]);
});
await pLimit(threads).map(stretches, async (stretch) => {
  await execaNode(join(import.meta.dirname, 'paper', 'worker.ts'), [out, ...stretch], { stderr: 'inherit' });
  console.error(`finished ${stretch.join(' ')}`);
});
if (everyStudy.every((study) => studies.includes(study))) await writeReport(out);
