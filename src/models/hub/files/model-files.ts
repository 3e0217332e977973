import { globby } from 'globby';

/** A model's files, in a folder or in a repository. */
export interface ModelFiles {
  /** Where each file is, once it has been fetched. */
  readonly folder: string;
  /** Relative to the folder, with forward slashes. */
  readonly paths: readonly string[];
  /** The ONNX file that the user named, if any. */
  readonly chosen?: string;
  /** What an exporter calls this model. */
  readonly source: string;
  readonly commit?: string;
  fetch(paths: readonly string[]): Promise<void>;
  /** The model name that chooses one ONNX file. */
  nameWith(path: string): string;
}

/** Exports keep nothing deeper than `onnx/model.onnx`. */
export function pathsIn(folder: string): Promise<string[]> {
  return globby('**', { cwd: folder, deep: 2, suppressErrors: true });
}
