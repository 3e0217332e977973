// The two ways to a result: a search, or another audit's edits.
import { hash } from 'node:crypto';
import { anyAnswerBut, exactly } from '../../attack/goal.js';
import { attackSubject } from '../../attack/index.js';
import { KINDS } from '../../core/kinds.js';
import type { Program } from '../../core/source.js';
import { programOf } from '../../languages/index.js';
import type { Model } from '../../models/index.js';
import type { Settings } from '../options.js';
import { FORMAT_VERSION, type AuditResult } from '../result.js';
import { editedText } from './edited.js';
import type { Code } from './jobs.js';
import type { Listing } from './listing.js';

/** With one seed for all, every function would be tried with the same random words. */
export function seedFor(source: string, { seed = 0 }: Settings): number {
  return hash('sha256', `${seed} ${source}`, 'buffer').readUInt32BE() >>> 1;
}

export async function search(
  id: string,
  { file, record, label }: Code,
  { parsed, functions, addedLines }: Listing,
  model: Model,
  options: Settings & { signal: AbortSignal },
): Promise<AuditResult> {
  const fn = functions.get(id)!;
  const original = programOf(parsed, fn).source;
  const seed = seedFor(original, options);
  // A field's other uses are not in a record.
  const kinds = (options.kinds ?? KINDS).filter((kind) => record === undefined || kind !== 'rename-field');
  const attack = await attackSubject({ parsed, fn }, model, { ...options, seed, kinds });
  const { before, after, flipped, stopped, edits, unseen, queries, seconds, device } = attack;

  const edited = await editedText({ parsed, fn }, attack);
  const { lines } = parsed.syntax;
  return {
    formatVersion: FORMAT_VERSION,
    ...{ id, file: file.path, record, function: fn.name, line: fn.line - addedLines },
    ...{ language: parsed.language.id, label, before, after, flipped, stopped },
    edits: edits.map((edit) => ({ ...edit, line: edit.line - addedLines })),
    ...{ original, edited },
    firstLine: lines.lineAt(fn.span.start) - addedLines,
    indent: lines.indentAt(fn.span.start),
    unseen: unseen && { ...unseen, fromLine: unseen.fromLine - addedLines },
    ...{ seed, queries, seconds, device },
  };
}

export const storedProgram = (stored: AuditResult): Program => ({
  language: stored.language,
  name: stored.function,
  source: stored.original,
});

export async function replay(stored: AuditResult, model: Model, settings: Settings): Promise<AuditResult> {
  const start = performance.now();
  const target = settings.target === undefined ? undefined : model.normalize(settings.target);
  const original = storedProgram(stored);
  const programs = [original, { ...original, source: stored.edited, unedited: stored.original }];
  const [before, after] = await model.predict(programs);
  const scores = await model.score(programs, target ?? before!.prediction);
  const flipped = (target === undefined ? anyAnswerBut(before!.prediction) : exactly(target)).isMetBy(
    after!.prediction,
  );
  return {
    ...stored,
    before: { ...before!, loss: scores[0]!.loss },
    after: { ...after!, loss: scores[1]!.loss },
    flipped,
    stopped: flipped ? 'flipped' : 'finished',
    ...{ unseen: undefined, seed: undefined, queries: 1, device: model.device },
    seconds: (performance.now() - start) / 1000,
  };
}
