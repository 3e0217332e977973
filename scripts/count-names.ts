// Rewrites src/transforms/names.json: the names that the training projects most widely give their variables.
import { writeFile } from 'node:fs/promises';
import { InputError } from '../src/core/errors.js';
import { Random } from '../src/core/random.js';
import { subTokens } from '../src/core/words.js';
import { packageProjects } from '../src/training/corpus/packages.js';
import { SpreadCounter } from '../src/training/spread-counter.js';
import { listSites } from '../src/transforms/index.js';

const NAMES = 2000;
const FILES_PER_PROJECT = 20;
/** Legal, but misleading to a reader wherever they are not a receiver. */
const RECEIVERS = ['self', 'cls', 'this', 'that'];

const counter = new SpreadCounter();
for (const project of (await packageProjects()).filter(({ split }) => split === 'train')) {
  for (const { read } of new Random(0).shuffled(await project.files()).slice(0, FILES_PER_PROJECT)) {
    try {
      const { functions } = await listSites(await read(), {
        kinds: ['rename-local', 'rename-parameter'],
        allowUnproven: true,
      });
      const names = functions.flatMap(({ sites }) => sites.map(({ name = '' }) => subTokens(name).join(' ')));
      counter.add(
        project.name,
        names.filter((name) => /^[a-z]+( [a-z]+)*$/.test(name) && !RECEIVERS.includes(name)),
      );
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
}
await writeFile(
  'src/transforms/names.json',
  `${JSON.stringify(counter.ranked().slice(0, NAMES), null, 2)}\n`,
);
