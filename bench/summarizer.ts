// The model card's figures: F1 on the test split of a corpus from `misnomer corpus --packages`.
import { program } from '@commander-js/extra-typings';
import { evaluate, loadModel } from '../src/index.js';
import { printHeading, printRow } from './figures.js';

const [corpus, name] = program.argument('<corpus>').argument('[model]').parse().processedArgs;
const scores = await evaluate(await loadModel(name), corpus, 'test');

printHeading('Unseen projects', ['Language', 'Functions', 'F1', 'F1 without constructors', 'Exactly right']);
for (const { language, functions, f1, f1WithoutConstructors, exact } of scores) {
  printRow([
    language,
    functions,
    (100 * f1).toFixed(1),
    (100 * f1WithoutConstructors).toFixed(1),
    `${(100 * exact).toFixed(1)}%`,
  ]);
}
