// A corpus is a folder: one JSON Lines file for each split, and a summary that is written last.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';

export const SPLITS = ['train', 'validation', 'test'] as const;
export type Split = (typeof SPLITS)[number];

export const summaryPath = (corpus: string) => join(corpus, 'corpus.json');
export const splitPath = (corpus: string, split: Split) => join(corpus, `${split}.jsonl`);

export const isCorpus = (path: string) =>
  existsSync(summaryPath(path)) && existsSync(splitPath(path, 'train'));

/** The split that a model trained on the corpus knows least. A small corpus has only its training split. */
export function mostHeldOut(corpus: string): Split {
  return (
    SPLITS.findLast((split) => statSync(splitPath(corpus, split), { throwIfNoEntry: false })?.size) ?? 'train'
  );
}
