import { groupBy } from '../../src/core/collections.js';
import { StudyStore, type Row } from './store.js';
import { keyOf, type Cell, type StudyName } from './studies.js';

/** One study's finished attacks. */
export interface Results {
  readonly cleanF1: number;
  /** In the order of the sample. */
  rows(cell: Cell): readonly Row[];
}

export function resultsOf(out: string, study: StudyName): Results {
  const store = new StudyStore(out, study);
  const byCell = groupBy(store.readRows(), ({ cell }) => cell);
  return { cleanF1: 100 * store.readSample().cleanF1, rows: (cell) => byCell.get(keyOf(cell)) ?? [] };
}
