// Run in a new process: prints the milliseconds of a library call's first use, its import included, and of its second.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Misnomer from '../../src/index.js';

export type LibraryCall = keyof typeof CALLS;

type Arguments = [
  entry: string,
  call: LibraryCall,
  scratch: string,
  path: string,
  detail: string,
  amount: string,
];

const [entry, call, scratch, path, detail, amount] = process.argv.slice(2) as Arguments;
const start = performance.now();
const misnomer = (await import(pathToFileURL(entry).href)) as typeof Misnomer;

const models = new Map<string, Misnomer.Model>();
async function model(modelName = 'summarizer'): Promise<Misnomer.Model> {
  if (!models.has(modelName)) models.set(modelName, await misnomer.loadModel(modelName));
  return models.get(modelName)!;
}

// A new last line or folder each time, so that nothing kept from the first call can answer the second.
let version = 0;
async function file(): Promise<Misnomer.SourceFile> {
  const { text } = await misnomer.readSource(path);
  return { path, text: `${text}# ${++version}\n` };
}

const out = () => join(scratch, `${++version}`);

const CALLS = {
  listSites: async () => misnomer.listSites(await file()),
  perturb: async () => misnomer.perturb(await file()),
  predict: async () => misnomer.predict(await file(), await model()),
  attack: async () => misnomer.attack(await file(), await model(), { function: detail }),
  landscape: async () => misnomer.landscape(await file(), await model(), { function: detail }).next(),
  audit: () => misnomer.audit([path], { limit: 10 }),
  reward: async () => misnomer.reward(await file(), await model('detector')),
  buildCorpus: async () =>
    misnomer.buildCorpus(await misnomer.folderProjects([path]), out(), { maxPerProject: Number(detail) }),
  train: () => misnomer.train(path, out()),
  harden: () => misnomer.harden([path], out(), { codeField: 'source', limit: 20 }),
  trainGenerator: () => misnomer.trainGenerator([path], out(), { codeField: 'source' }),
  trainPolicy: () =>
    misnomer.trainPolicy(path, out(), { from: detail, steps: Number(amount), runCode: true }),
  evaluatePolicy: () => misnomer.evaluatePolicy(path, detail, { runCode: true }),
  mergePolicy: () => misnomer.mergePolicy(path, out()),
};

await CALLS[call]();
const first = performance.now();
await CALLS[call]();
console.log(JSON.stringify([first - start, performance.now() - first]));
await Promise.all([...models.values()].map((loaded) => loaded.close()));
