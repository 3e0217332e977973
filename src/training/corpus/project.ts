import type { SourceFile } from '../../core/source.js';
import { languageOfPath } from '../../languages/index.js';

export const SPLITS = ['train', 'validation', 'test'] as const;
export type Split = (typeof SPLITS)[number];

/** A body of code whose functions all go to one split, so that held-out projects are wholly unseen. */
export interface Project {
  readonly name: string;
  readonly split: Split;
  readonly licence?: string;
  /** In a fixed order. `read` throws an `InputError` for a file that is not text. */
  files(): Promise<{ path: string; read: () => Promise<SourceFile> | SourceFile }[]>;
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
