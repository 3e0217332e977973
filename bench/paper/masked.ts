// Table 6's last row: `seq2seq`, trained further on Python in which every variable and parameter is called `var`.
import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { assetPath } from '../../src/assets.js';
import type { SourceFile } from '../../src/core/source.js';
import { analyse, parse } from '../../src/languages/index.js';
import { readSummarizer } from '../../src/models/folder.js';
import { readCheckpoint, writeCheckpoint } from '../../src/training/checkpoint.js';
import { buildCorpus } from '../../src/training/corpus/build.js';
import { summaryPath } from '../../src/audit/inputs/corpus.js';
import { readSummary } from '../../src/training/corpus/format.js';
import { packageProjects } from '../../src/training/corpus/packages.js';
import { ARCHITECTURES } from '../../src/training/networks/architectures.js';
import { train } from '../../src/training/train.js';
import { weightsOf } from '../../src/training/trainer.js';

const FUNCTIONS_OF_A_PROJECT = 300;

/** Resolves to the model's folder. */
export async function trainMasked(out: string, threads: number): Promise<string> {
  const [corpus, folder] = [join(out, 'masked-corpus'), join(out, 'masked-model')];
  if (!existsSync(summaryPath(corpus))) await buildMaskedCorpus(corpus);
  if (!(await readCheckpoint(folder))) {
    const model = await readSummarizer(assetPath('models', 'seq2seq'));
    const { digest } = await readSummary(corpus);
    await mkdir(folder, { recursive: true });
    await writeCheckpoint(folder, {
      recipe: {
        corpus: digest,
        architecture: 'seq2seq',
        seed: 0,
        batchSize: 256,
        ...ARCHITECTURES.seq2seq.size,
      },
      epochs: 1,
      step: 0,
      model,
      state: weightsOf(model.graph),
    });
  }
  const { steps } = await train(corpus, folder, { threads });
  console.error(`the masked model had ${steps} steps`);
  return folder;
}

async function buildMaskedCorpus(corpus: string): Promise<void> {
  const projects = (await packageProjects())
    .filter(({ split, languages }) => split === 'train' && languages.includes('python'))
    .map((project) => ({
      ...project,
      files: async () =>
        (await project.files()).map(({ path, read }) => ({ path, read: async () => masked(await read()) })),
    }));
  await buildCorpus(projects, corpus, { maxPerProject: FUNCTIONS_OF_A_PROJECT });
}

async function masked(file: SourceFile): Promise<SourceFile> {
  const parsed = await parse(file);
  const names = parsed.functions
    .filter(({ errorLine }) => errorLine === undefined)
    .flatMap((fn) => analyse(parsed, fn).variables)
    .flatMap(({ references }) => references.map(({ node }) => node))
    .sort((a, b) => a.start - b.start);
  const between = names.map(({ start }, i) => file.text.slice(names[i - 1]?.end ?? 0, start));
  return { ...file, text: [...between, file.text.slice(names.at(-1)?.end ?? 0)].join('var') };
}
