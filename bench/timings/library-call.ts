// Run in a new process: prints the milliseconds of a library call's first use, its import included, and of its second.
import { pathToFileURL } from 'node:url';
import type * as Misnomer from '../../src/index.js';

export type LibraryCall = keyof typeof CALLS;

const [entry, call, path, name] = process.argv.slice(2) as [string, LibraryCall, string, string];
const start = performance.now();
const misnomer = (await import(pathToFileURL(entry).href)) as typeof Misnomer;

const models = new Map<string, Misnomer.Model>();
async function model(modelName = 'summarizer'): Promise<Misnomer.Model> {
  if (!models.has(modelName)) models.set(modelName, await misnomer.loadModel(modelName));
  return models.get(modelName)!;
}

// A new last line each time, so that nothing kept from the first call can answer the second.
let version = 0;
async function file(): Promise<Misnomer.SourceFile> {
  const { text } = await misnomer.readSource(path);
  return { path, text: `${text}# ${++version}\n` };
}

const CALLS = {
  listSites: async () => misnomer.listSites(await file()),
  perturb: async () => misnomer.perturb(await file()),
  predict: async () => misnomer.predict(await file(), await model()),
  attack: async () => misnomer.attack(await file(), await model(), { function: name }),
  landscape: async () => misnomer.landscape(await file(), await model(), { function: name }).next(),
  audit: () => misnomer.audit([path], { limit: 10 }),
  reward: async () => misnomer.reward(await file(), await model('detector')),
};

await CALLS[call]();
const first = performance.now();
await CALLS[call]();
console.log(JSON.stringify([first - start, performance.now() - first]));
await Promise.all([...models.values()].map((loaded) => loaded.close()));
