// A corpus's files get their names only when all are whole, so a run that fails or is killed can simply be repeated.
import { existsSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { splitPath, SPLITS, summaryPath, type Split } from '../../audit/inputs/corpus.js';
import { fileError } from '../../core/read-source.js';
import { requireUnoccupied, whileLocked } from '../output-folder.js';
import type { CorpusSummary } from './format.js';

/** Asks for each split's text in turn, training first, and then for the summary. */
export function writeCorpus(
  out: string,
  textOf: (split: Split) => AsyncIterable<string>,
  summarize: () => CorpusSummary,
): Promise<CorpusSummary> {
  const partial = join(out, '.partial');
  const write = (pathIn: (folder: string) => string, content: string | AsyncIterable<string>) =>
    writeFile(pathIn(partial), content).catch((error: unknown) => {
      throw (error as NodeJS.ErrnoException).syscall === 'write' ? fileError(pathIn(out), error) : error;
    });
  const splits = SPLITS.map((split) => (folder: string) => splitPath(folder, split));

  async function clear(): Promise<void> {
    // The summary is written last and moved last. While it waits, any split that is not beside it has been moved.
    if (existsSync(summaryPath(partial)))
      for (const pathIn of splits) if (!existsSync(pathIn(partial))) await rm(pathIn(out), { force: true });
    await rm(summaryPath(partial), { force: true });
    await rm(partial, { recursive: true, force: true });
  }

  return whileLocked(out, 'corpus run', async () => {
    await clear();
    requireUnoccupied([summaryPath, ...splits].map((pathIn) => pathIn(out)));
    await mkdir(partial);
    try {
      for (const split of SPLITS) await write((folder) => splitPath(folder, split), textOf(split));
      const summary = summarize();
      await write(summaryPath, JSON.stringify(summary, null, 2));
      for (const pathIn of [...splits, summaryPath]) await rename(pathIn(partial), pathIn(out));
      return summary;
    } finally {
      await clear();
    }
  });
}
