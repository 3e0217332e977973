import type { Split } from '../../audit/inputs/corpus.js';
import type { SourceFile } from '../../core/source.js';
import { Random } from '../../core/random.js';
import { languageOfPath } from '../../languages/index.js';

export type { Split };

/** A body of code whose functions all go to one split, so that held-out projects are wholly unseen. */
export interface Project {
  readonly name: string;
  readonly split: Split;
  readonly licence?: string;
  /** Gets what `files` will read, if that is elsewhere. */
  readonly fetch?: (signal?: AbortSignal) => Promise<unknown>;
  /** In a fixed order. `read` throws an `InputError` for a file that is not text. */
  files(): Promise<{ path: string; read: () => Promise<SourceFile> | SourceFile }[]>;
}

/** In a seeded order. From three projects up, a tenth go to test and a tenth to validation. */
export function withDrawnSplits<Item>(items: readonly Item[], seed: number): [Item, Split][] {
  const heldOut = items.length < 3 ? 0 : Math.ceil(items.length / 10);
  return new Random(seed)
    .shuffled(items)
    .map((item, i) => [item, i < heldOut ? 'test' : i < 2 * heldOut ? 'validation' : 'train']);
}

/** Tests are named after what they test, and vendored or generated code would cross from one split to another. */
const NOT_OWN_CODE = [
  /(^|\/)(tests?|testing|__tests__)\//,
  /(^|\/)test_[^/]*$|(_test|\.test|\.spec)\.\w+$/,
  /(^|\/)(_?vendor(ed)?|third[_-]?party|externals?|node_modules|typeshed)\//,
  /(_pb2(_grpc)?|\.d|\.min)\.\w+$/,
];

export function belongsInCorpus(path: string): boolean {
  return languageOfPath(path) !== undefined && !NOT_OWN_CODE.some((pattern) => pattern.test(path));
}
