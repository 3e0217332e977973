// Our `ao-rs` beside the paper's method in PyTorch: the same weights, functions, sites, words, rounds and threads.
import { program } from '@commander-js/extra-typings';
import { execa } from 'execa';
import { writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { assetPath } from '../src/assets.js';
import { attackSubject } from '../src/attack/index.js';
import { count } from '../src/cli/options.js';
import { sum } from '../src/core/lists.js';
import { Random } from '../src/core/random.js';
import { subTokens } from '../src/core/words.js';
import { languageById } from '../src/languages/index.js';
import { readSummarizer, writeModelFolder } from '../src/models/folder.js';
import { loadModel } from '../src/models/index.js';
import { Vocabulary } from '../src/models/words/vocabulary.js';
import { seq2seq } from '../src/training/networks/seq2seq.js';
import { defaultWords } from '../src/transforms/index.js';
import { MACHINE, printTable, relativeError } from './figures.js';
import { drawFunctions } from './functions.js';
import { PAPER_SITES } from './paper/studies.js';
import { jobFor } from './pytorch/job.js';

interface Reply {
  version: string;
  slopes: number[][];
  published: number;
  frozen: number;
}

const PAPER_SIZE = { width: 512, layers: 2, words: 15_000 };

const {
  python,
  functions: wanted,
  rounds,
  threads,
} = program
  .option('--python <path>', 'an interpreter that has torch and onnx', 'python3')
  .option('--functions <n>', 'how many to attack', count, 4)
  .option('--rounds <n>', 'of AO', count, 3)
  .option('--threads <n>', 'CPU threads', count, availableParallelism())
  .parse()
  .opts();

const bundledFolder = assetPath('models', 'seq2seq');
const bundled = await readSummarizer(bundledFolder);
// Time does not depend on the weights' values, so the large model's are random.
const { file } = bundled.vocabulary;
const vocabulary = new Vocabulary({ ...file, buckets: PAPER_SIZE.words - file.words.length });
const large = {
  ...bundled,
  vocabulary,
  graph: seq2seq(vocabulary, bundled.limits, PAPER_SIZE, new Random(0)),
};
const largeFolder = assetPath('out', 'pytorch');
await writeModelFolder(largeFolder, large);

const namedRightBy = await loadModel('seq2seq', { device: 'cpu' });
const functions = await drawFunctions({
  split: 'test',
  language: 'python',
  count: wanted,
  namedRightBy,
  ...PAPER_SITES,
});
// The paper's words are single tokens.
const words = defaultWords(languageById('python')!).filter((word) => subTokens(word)[0] === word);

async function compare(label: string, folder: string, stored: typeof bundled) {
  const model = await loadModel(folder, { device: 'cpu', threads });
  const programs = await Promise.all(functions.map((subject) => jobFor(subject, model, stored, words)));
  const attackAll = async (subjects: typeof functions, iterations: number) => {
    const seconds: number[] = [];
    for (const subject of subjects) {
      // Random weights name nothing right. With the true name as a target, the decoder is as long as PyTorch's.
      const target = stored === large ? subject.fn.name : undefined;
      const options = { ...PAPER_SITES, words, iterations, target, keepGoing: true };
      seconds.push((await attackSubject(subject, model, { ...options, method: 'ao-rs' })).seconds);
    }
    return sum(seconds);
  };
  await attackAll(functions.slice(0, 1), 1);
  const ours = await attackAll(functions, rounds);
  await model.close();

  const jobPath = join(largeFolder, 'job.json');
  await writeFile(jobPath, JSON.stringify({ model: folder, threads, rounds, programs }));
  const { stdout } = await execa(python, [join(import.meta.dirname, 'pytorch', 'ao_rs.py'), jobPath]);
  const { version, slopes, published, frozen } = JSON.parse(stdout) as Reply;
  const errors = programs.map(({ slope }, p) => relativeError(slope, slopes[p]!));
  const beside = (seconds: number) =>
    `${(seconds / wanted).toFixed(2)} (${(seconds / ours).toFixed(1)} times)`;
  return {
    Model: label,
    'Misnomer, seconds a function': (ours / wanted).toFixed(2),
    [`PyTorch ${version}, as published`]: beside(published),
    'With frozen weights': beside(frozen),
    'Largest gradient error': Math.max(...errors).toExponential(0),
  };
}

console.log(`${wanted} functions, ${rounds} rounds, threads: ${threads} (${MACHINE})`);
printTable([
  await compare("The paper's size", largeFolder, large),
  await compare('`seq2seq`', bundledFolder, bundled),
]);
