// One process of a run: makes the attacks that are still missing for a stretch of one study's functions.
import { attackSubject } from '../../src/attack/index.js';
import { subjectOf } from '../../src/attack/subject.js';
import { groupBy } from '../../src/core/collections.js';
import { subTokens } from '../../src/core/words.js';
import { loadModel } from '../../src/models/index.js';
import { MAX_NAME_WORDS } from '../../src/training/courses/names.js';
import { rowOf, StudyStore } from './store.js';
import { EXHAUSTIVE, FUNCTIONS_FOR_EXHAUSTIVE, keyOf, optionsOf, STUDIES } from './studies.js';
import type { Cell, StudyName } from './studies.js';

const [out, study, from, to] = process.argv.slice(2) as [string, StudyName, string, string];
const store = new StudyStore(out, study);
const sample = store.readSample();
const stored = groupBy(store.readRows(), ({ index }) => index);
const model = await loadModel(sample.model, { device: 'cpu', threads: 1 });
const cells: readonly Cell[] = STUDIES[study].cells;

for (let index = Number(from); index < Math.min(Number(to), sample.functions.length); index++) {
  const rows = new Map(stored.get(index)?.map((row) => [row.cell, row]));
  const isDue = (cell: Cell) =>
    !rows.has(keyOf(cell)) && (cell !== EXHAUSTIVE || index < FUNCTIONS_FOR_EXHAUSTIVE);
  if (!cells.some(isDue)) continue;
  const { file, ...selector } = sample.functions[index]!;
  const subject = await subjectOf(file, selector);
  // As much of the name as a summarizer could say.
  const truth = [...new Set(subTokens(subject.fn.name))].slice(0, MAX_NAME_WORDS).join(' ') || undefined;

  for (const cell of cells) {
    if (!isDue(cell)) continue;
    // A single edit that another search found is one that the exhaustive search would come to.
    const known =
      cell === EXHAUSTIVE && [...rows.values()].find((row) => row.flipped && row.edits.length === 1);
    const autoQueries = rows.get(keyOf({ method: 'auto', k: cell.k }))?.queries;
    const attack =
      known || (await attackSubject(subject, model, { ...optionsOf(cell, autoQueries), truth, seed: index }));
    const row = rowOf(index, subject.fn, attack, keyOf(cell));
    rows.set(row.cell, row);
    store.add(row);
  }
}
await model.close();
