// Every search method on the same unseen functions, those that the model names exactly right, with all proved edits.
import { program } from '@commander-js/extra-typings';
import { count } from '../src/cli/options.js';
import { isExactMatch } from '../src/core/f1.js';
import { Random } from '../src/core/random.js';
import { loadModel } from '../src/models/index.js';
import { measureMethod, printMethodHeading } from './compare-methods.js';
import { MACHINE } from './figures.js';
import { drawFunctions } from './functions.js';

const options = program
  .option('--model <name>', 'a bundled model or a folder', 'summarizer')
  .option('--language <id>', 'of the functions', 'python')
  .option('--functions <n>', 'how many to attack', count, 100)
  .option('--threads <n>', 'CPU threads', count, 1)
  .option('--exhaustive', 'also try every single edit on the functions that survive auto')
  .parse()
  .opts();

const model = await loadModel(options.model, { device: 'cpu', threads: options.threads });
await model.warmUp();
const functions = await drawFunctions({
  split: 'test',
  language: options.language,
  count: options.functions,
  namedRightBy: model,
});
const constructors = functions.filter(({ fn }) => fn.isConstructor).length;
printMethodHeading(
  `${functions.length} functions, ${constructors} of them constructors (${MACHINE}; threads: ${options.threads})`,
);

for (const k of [1, 5]) {
  const auto = await measureMethod('auto', model, functions, { k });
  // Random search stops at a flip too, so it is given what auto spends on a function that survives.
  const iterations = auto.queriesPerSurvivor;
  await measureMethod(`random, best of ${iterations}`, model, functions, { method: 'random', k, iterations });
  for (const method of ['random', 'baseline', 'jo', 'jo-rs', 'ao', 'ao-rs'] as const) {
    await measureMethod(method, model, functions, { method, k });
  }
  if (k === 1 && options.exhaustive) {
    await measureMethod(`exhaustive, on auto's ${auto.survivors.length} survivors`, model, auto.survivors, {
      method: 'exhaustive',
    });
  }
}

// Each function's target is the name of another, which is no constructor.
const random = new Random(0);
const names = functions.filter(({ fn }) => !fn.isConstructor).map(({ fn }) => model.normalize(fn.name));
const targets = functions.map(({ fn }) => random.pick(names.filter((name) => !isExactMatch(fn.name, name))));
for (const k of [1, 5]) {
  for (const method of ['auto', 'ao-rs'] as const) {
    await measureMethod(`${method}, targeted`, model, functions, { method, k }, targets);
  }
}
