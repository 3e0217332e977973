// Which files the paths on a command line stand for.
import { basename } from 'node:path';
import { expandPaths, sourceFilesIn, whyNoFiles, type FoundFile } from '../../attack/source-files.js';
import type { AuditOptions } from '../options.js';
import { FILES } from '../store/manifest.js';
import { isCorpus, mostHeldOut, splitPath } from './corpus.js';
import { isDataSet } from './data-set.js';

type FindOptions = Pick<AuditOptions, 'codeField' | 'onNotice'>;

const isOthersDataSet = (path: string) =>
  isDataSet(path) && ![FILES.results, FILES.notes].includes(basename(path));

/** A folder gives its source files, or with `codeField` its data sets. A corpus gives one split. */
export async function findInputs(
  paths: readonly string[],
  { codeField, onNotice }: FindOptions,
): Promise<FoundFile[]> {
  if (codeField) return expandPaths(paths, isOthersDataSet);
  const chosen: string[] = [];
  for (const path of paths) {
    if (isCorpus(path) && !(await sourceFilesIn(path)).length) {
      const split = mostHeldOut(path);
      const caveat = split === 'train' ? 'it holds nothing out' : 'name a .jsonl file in it for another';
      onNotice?.(`${path}: reading the corpus's ${split} split; ${caveat}`);
      chosen.push(splitPath(path, split));
    } else chosen.push(path);
  }
  return expandPaths(chosen);
}

/** For folders in which `findInputs` found nothing. */
export async function whyNoInputs(folders: readonly string[], { codeField }: FindOptions): Promise<string> {
  if (codeField) return 'with --code-field, folders are searched for .jsonl files, and there is none';
  const hasDataSets = (await expandPaths(folders, isOthersDataSet)).length > 0;
  return hasDataSets ? 'to search a folder for data sets, give --code-field' : whyNoFiles(folders);
}
