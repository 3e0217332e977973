import { attackSubject } from '../attack/index.js';
import type { AttackProgress } from '../core/results.js';
import type { AttackParams, AttackReply } from '../protocol/engine.js';
import { findSubject } from './parses.js';
import type { ModelShelf } from './model-shelf.js';
import { textChanges } from './text-changes.js';

export async function runAttack(
  { file, selector, model, ...settings }: AttackParams,
  models: ModelShelf,
  signal: AbortSignal,
  onProgress?: (progress: AttackProgress) => void,
): Promise<AttackReply> {
  // Bad input is refused before any model is opened.
  const subject = await findSubject(file, selector);
  const result = await attackSubject(subject, await models.get(model), { ...settings, signal, onProgress });
  return { result, changes: textChanges(file.text, result.source) };
}
