import { existsSync } from 'node:fs';
import { InputError } from '../core/errors.js';
import { FolderLock } from '../core/folder-lock.js';

/** Names such as train.jsonl and model.onnx are common, and a file of that name may be someone's only copy. */
export function requireUnoccupied(paths: readonly string[]): void {
  const taken = paths.find(existsSync);
  if (taken) throw new InputError(`${taken}: already exists and would be overwritten; choose another folder`);
}

export async function whileLocked<Result>(
  folder: string,
  job: string,
  work: (lock: FolderLock) => Promise<Result>,
): Promise<Result> {
  const lock = new FolderLock(folder, job);
  await lock.take();
  try {
    return await work(lock);
  } finally {
    await lock.release();
  }
}
