import { existsSync } from 'node:fs';
import { InputError } from '../core/errors.js';

/** Names such as train.jsonl and model.onnx are common, and a file of that name may be someone's only copy. */
export function requireUnoccupied(paths: readonly string[]): void {
  const taken = paths.find(existsSync);
  if (taken) throw new InputError(`${taken}: already exists and would be overwritten; choose another folder`);
}
